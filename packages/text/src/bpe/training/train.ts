import {
  type Controls,
  DataError,
  encodeUtf8,
  IntList,
  OptionError,
  ProgressMeter,
  quote,
  type Resolved,
  resolveOptions,
  type Source,
  splitNotes,
  Utf8Buffer,
} from "@woodchuck/core";
import { replacePrivate } from "../../preprocessing/redact";
import { codePointAt, widthOf } from "../../tokenizers/characters";
import { BpeTokenizer } from "../bpe-tokenizer";
import { byteAlphabet } from "../byte-spelling";
import { type BpeSettings, checkSettings, endsWith, MAX_ADDED_LENGTH, MERGE } from "../definition";
import { Alphabet } from "../encoding/alphabet";
import { TokenList } from "../token-list";
import { type BpeOptions, bpeOptions } from "./options";
import { PairIndex } from "./pair-index";
import { PairQueue } from "./pair-queue";
import { WordCounter } from "./word-counter";

type Options = Resolved<typeof bpeOptions>;

const END_OF_WORD = "</w>";
const UNKNOWN_TOKEN = "<unk>";
const WORDS_PER_REPORT = 1024;

/** Learns a BPE tokenizer: from an alphabet, it merges the most frequent adjacent pair until the vocabulary is full. */
export async function trainBpe(
  texts: Source<string>,
  { onProgress, signal, ...given }: BpeOptions = {},
): Promise<BpeTokenizer> {
  const options = resolveOptions(bpeOptions, given);
  const controls = { onProgress, signal };
  const settings = settingsFor(options);
  const tokens = new TokenList();
  for (const { content } of settings.addedTokens) tokens.add(encodeUtf8(content));
  if (options.level === "byte") for (const byte of byteAlphabet()) tokens.add(Uint8Array.of(byte));
  checkRoom(tokens, options);

  // Private text teaches no merges, but its characters stay in the alphabet so that it can be encoded.
  const withheld = new Set<string>();
  const withhold = (found: string) => {
    if (options.level === "character")
      for (const character of found.replace(/\s/g, "")) withheld.add(character);
    return "";
  };
  const prepare = (text: string) => (options.redact ? replacePrivate(text, withhold) : text);
  const counter = await countWords(texts, prepare, settings, controls);
  if (options.level === "character")
    addCharacters(tokens, [counter.words.toArrays().bytes, encodeUtf8([...withheld].join(""))]);
  checkRoom(tokens, options);
  const index = await indexPairs(counter, new Alphabet(tokens.toArrays(), settings), controls);
  const merges = await learnMerges(index, tokens, options, controls);

  const { options: chosen, notes } = splitNotes(options);
  return new BpeTokenizer(
    { settings, ...tokens.toArrays(), merges },
    {
      kind: "bpe",
      options: chosen,
      training: { differentWords: counter.words.size },
      datasheet: { bytes: counter.bytes, hash: counter.checksum.toString(), ...notes },
    },
  );
}

function settingsFor({ level, specialTokens = [] }: Options): BpeSettings {
  const listed =
    typeof specialTokens === "string" ? specialTokens.split(",").map((token) => token.trim()) : specialTokens;
  const unfit = listed.find(
    (token) => [...token].length < 2 || token.length > MAX_ADDED_LENGTH || /\p{Cs}/u.test(token),
  );
  if (unfit !== undefined)
    throw new OptionError(
      `\`specialTokens\` must each be 2 to ${MAX_ADDED_LENGTH} whole characters, not ${quote(unfit)}`,
    );
  const contents = [...new Set(level === "byte" ? listed : [...listed, UNKNOWN_TOKEN])];
  const addedTokens = contents.map((content, id) => ({ id, content, special: true }));
  const words =
    level === "byte"
      ? { split: "gpt2" }
      : { split: "whitespace", endOfWord: END_OF_WORD, unknownId: contents.indexOf(UNKNOWN_TOKEN) };
  return checkSettings({ level, ...words, addedTokens }, contents.length);
}

function checkRoom({ size }: TokenList, { vocabSize }: Options): void {
  if (size > vocabSize)
    throw new OptionError(`\`vocabSize\` must be at least ${size}, for the alphabet and the special tokens`);
}

async function countWords(
  texts: Source<string>,
  prepare: (text: string) => string,
  settings: BpeSettings,
  controls: Controls,
): Promise<WordCounter> {
  const counter = new WordCounter(settings);
  const meter = new ProgressMeter(controls, "reading", "characters");
  // A string is iterable too, but its characters are not what the caller meant.
  for await (const text of typeof texts === "string" ? [texts] : texts) {
    if (typeof text !== "string")
      throw new DataError(`a corpus is made of strings, but this one holds ${typeof text}`);
    counter.add(prepare(text));
    if (meter.advance(text.length)) await meter.pause();
  }
  counter.finish();
  meter.report();
  if (counter.words.size === 0) throw new DataError("the text has no words");
  return counter;
}

/** Each character comes with and without the mark, so that it is known wherever it stands in a word. */
function addCharacters(tokens: TokenList, texts: readonly Uint8Array[]): void {
  const seen = new Uint8Array(0x110000);
  for (const text of texts)
    for (let at = 0; at < text.length; at += widthOf(text[at])) seen[codePointAt(text, at)] = 1;
  for (const mark of ["", END_OF_WORD]) {
    for (let codePoint = seen.indexOf(1); codePoint >= 0; codePoint = seen.indexOf(1, codePoint + 1))
      tokens.add(encodeUtf8(String.fromCodePoint(codePoint) + mark));
  }
}

async function indexPairs(
  { words, counts }: WordCounter,
  alphabet: Alphabet,
  controls: Controls,
): Promise<PairIndex> {
  const { bytes, offsets } = words.toArrays();
  const text = new Utf8Buffer().writeBytes(bytes);
  const index = new PairIndex(counts, bytes.length);
  const meter = new ProgressMeter(controls, "counting pairs", "words", words.size);
  for (let word = 0; word < words.size; word++) {
    alphabet.spell(text, offsets[word], offsets[word + 1]);
    index.addWord(word, alphabet.ids);
    if ((word + 1) % WORDS_PER_REPORT === 0 && meter.advance(WORDS_PER_REPORT)) await meter.pause();
  }
  return index;
}

/** Adds a token to `tokens` for each merge. */
async function learnMerges(
  index: PairIndex,
  tokens: TokenList,
  options: Options,
  controls: Controls,
): Promise<Int32Array> {
  const { vocabSize, minCount } = options;
  const queue = new PairQueue(index, minCount);
  const merges = new IntList();
  const meter = new ProgressMeter(controls, "merging", "merges", vocabSize - tokens.size);
  for (let pair; tokens.size < vocabSize && (pair = queue.take()) !== undefined;) {
    const left = index.lefts.items[pair];
    const right = index.rights.items[pair];
    if (!mayJoin(tokens, left, right, options)) continue;
    for (const id of [left, right, tokens.size]) merges.push(id);
    index.merge(pair, tokens.size);
    tokens.addJoined(left, right);
    if (meter.advance(1)) await meter.pause();
  }
  meter.report();
  if (tokens.size < vocabSize) {
    const message = `the text ran out of pairs after ${merges.length / MERGE} merges, so there are ${tokens.size} tokens`;
    controls.onProgress?.({ type: "note", message });
  }
  return merges.view().slice();
}

function mayJoin(tokens: TokenList, left: number, right: number, { level, maxTokenBytes }: Options): boolean {
  if (tokens.lengthAt(left) + tokens.lengthAt(right) > maxTokenBytes) return false;
  if (level === "byte" || tokens.lengthAt(right) >= END_OF_WORD.length) return true;
  // A text may spell out the mark, and a token that ended in those characters would seem to end its word.
  return !endsWith(Uint8Array.of(...tokens.at(left), ...tokens.at(right)), encodeUtf8(END_OF_WORD));
}
