import {
  Checksum,
  type Controls,
  DataError,
  encodeUtf8,
  ProgressMeter,
  resolveOptions,
  type Source,
  splitNotes,
} from "@woodchuck/core";
import { checkedPassages } from "@woodchuck/text";
import { trainNgram } from "../ngram/train";
import { defaultRules } from "./errors/default-rules";
import { RuleLearner } from "./errors/learn-rules";
import { orderedPairs } from "./errors/pair-order";
import type { Misspelling, Rule } from "./errors/rule";
import { LexiconBuilder } from "./lexicon";
import { spelledOut } from "./new-words";
import { type SpellerOptions, spellerOptions } from "./options";
import { Speller } from "./speller";
import { scanSentences } from "./text/scan";
import { keyOf, MAX_WORD_LENGTH } from "./words";

const LETTER_ORDER = 4;

/** Learns words and their contexts from text that is spelt well, in one pass. */
export async function trainSpeller(
  passages: Source<string>,
  { onProgress, signal, misspellings, ...given }: SpellerOptions = {},
): Promise<Speller> {
  const { dictionary = {}, ...settings } = resolveOptions(spellerOptions, given);
  const { order, minCount } = settings;
  // What the n-gram trainer has to say is about options that a speller's user does not have.
  const controls: Controls = { signal, onProgress: (event) => event.type !== "note" && onProgress?.(event) };

  const builder = new LexiconBuilder();
  for (const entry of Object.values(dictionary).flat())
    for (const sentence of scanSentences(entry))
      for (const piece of sentence) if (piece.isWord) builder.addListed(piece);
  const hash = new Checksum();
  const lines = countedLines(passages, builder, hash);
  const ngrams = { tokenizer: "whitespace", ...controls } as const;
  const context = order > 1 ? await trainNgram(lines, { ...ngrams, order, minCount }) : undefined;
  if (!context) {
    const meter = new ProgressMeter(controls, "reading", "characters");
    for await (const { length } of lines) if (meter.advance(length)) await meter.pause();
  }
  const lexicon = builder.finish(minCount);
  const letters = await trainNgram([lexicon.words.map(spelledOut).join("\n")], {
    ...ngrams,
    order: LETTER_ORDER,
  });

  const learner = new RuleLearner();
  if (misspellings) {
    const pairs = await orderedPairs(misspellings, (word) => lexicon.has(keyOf(word)), { onProgress });
    await learnSlips(learner, pairs, { onProgress, signal });
  }
  const general = defaultRules(lexicon.alphabet);
  const rules: Rule[] = learner.pairs > 0 ? learner.finish(general) : general;
  const { notes, options } = splitNotes(settings);
  const datasheet = { tokens: builder.tokens, hash: hash.toString(), ...notes };
  const provenance = { kind: "speller", options, training: { misspellings: learner.pairs }, datasheet };
  return new Speller(provenance, { lexicon, rules, letters, context });
}

/** Counts the words of each passage, and passes it on as a language model should see it. */
async function* countedLines(passages: Source<string>, builder: LexiconBuilder, hash: Checksum) {
  for await (const passage of checkedPassages(passages)) {
    let lines = "";
    for (const sentence of scanSentences(passage)) {
      builder.addSentence(sentence);
      lines += `${sentence.map(({ key }) => key).join(" ")}\n`;
    }
    hash.update(encodeUtf8(lines));
    yield lines;
  }
  if (builder.tokens === 0) throw new DataError("the text has no words to learn spellings from");
}

async function learnSlips(learner: RuleLearner, misspellings: readonly Misspelling[], controls: Controls) {
  const byWord = new Map<string, string[]>();
  const count = misspellings.length;
  for (const pair of misspellings) {
    const [right, wrong] = [keyOf(pair.right), keyOf(pair.wrong)];
    if ([right, wrong].some((word) => word.length > MAX_WORD_LENGTH || !/^\S+$/.test(word))) continue;
    if (!byWord.get(right)?.push(wrong)) byWord.set(right, [wrong]);
  }
  const meter = new ProgressMeter(controls, "aligning", "pairs", count);
  for (const [right, wrongs] of byWord) {
    // Each word has one vote, or a word that was set in a spelling test would drown the others.
    for (const wrong of wrongs) learner.add({ right, wrong }, 1 / wrongs.length);
    if (meter.advance(wrongs.length)) await meter.pause();
  }
  if (learner.pairs === 0) throw new DataError("`misspellings` has no pair of a word and a near miss of it");
  if (learner.pairs < count) {
    const message = `passed over ${count - learner.pairs} of ${count} misspellings: they are equal to their word, far from it, or not single words`;
    controls.onProgress?.({ type: "note", message });
  }
}
