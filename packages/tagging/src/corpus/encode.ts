import {
  type Controls,
  DataError,
  indices,
  IntList,
  OptionError,
  ProgressMeter,
  quoteList,
  type Source,
  StringTable,
  type TaggedSentence,
} from "@woodchuck/core";
import { SchemeDetector } from "../spans/detect";
import {
  OUTSIDE,
  parseStrictly,
  parseTag,
  type Scheme,
  spansOfParsed,
  type SpanTag,
  tagsOf,
} from "../spans/schemes";
import { checkTagged } from "./check-sentence";
import { tagNotes } from "./tag-notes";
import { type Schemes, TagSet } from "./tag-set";
import type { EncodedColumn, TaggedCorpus } from "./tagged-corpus";
import { formOf, withoutSpreadNumbers } from "./word-form";

export interface EncodeOptions extends Controls {
  /** The scheme to learn spans in; `none` takes every tag as a plain label. */
  readonly scheme?: Scheme | "none";
  readonly redact?: boolean;
  readonly onSentence?: (sentence: TaggedSentence) => void;
}

/** Numbers a column's strings. A `Map` in front spares each later token its conversion to UTF-8. */
class ColumnEncoder {
  private readonly ids = new IntList();
  private readonly seen = new Map<string, number>();

  constructor(
    private readonly prepare: (value: string) => string,
    private readonly strings = new StringTable(),
  ) {}

  add(values: readonly string[]): void {
    for (const value of values) {
      let id = this.seen.get(value);
      if (id === undefined) this.seen.set(value, (id = this.strings.add(this.prepare(value))));
      this.ids.push(id);
    }
  }

  finish(): EncodedColumn {
    return { strings: this.strings, ids: this.ids.view() };
  }
}

/** Turns training sentences into integers. `written` holds their tags as the data spells them. */
export async function encodeTagged(
  sentences: Source<TaggedSentence>,
  options: EncodeOptions = {},
): Promise<TaggedCorpus & { readonly written: EncodedColumn }> {
  const { scheme: learned = "bioes", onProgress } = options;
  const { detector, ...read } = await readAll(sentences, options, "training");
  const data = learned === "none" ? undefined : detector.scheme;
  const schemes = data && learned !== "none" ? { data, learned } : undefined;
  if (learned !== "none")
    for (const message of tagNotes(detector, read.written)) onProgress?.({ type: "note", message });

  // With O there is a legal sequence of every length.
  const ids = new Map<string, number>(schemes ? [[OUTSIDE, 0]] : []);
  const tags = learnedTags(read, schemes, (name) => ids.get(name) ?? ids.set(name, ids.size).size - 1);
  return { ...read, tags, tagSet: new TagSet([...ids.keys()], schemes) };
}

/**
 * Turns held-out sentences into integers. A string keeps its id in `training`, and new ones are numbered
 * on from there, in tables of their own.
 */
export async function encodeHeldOut(
  sentences: Source<TaggedSentence>,
  training: TaggedCorpus,
  options: EncodeOptions = {},
): Promise<TaggedCorpus> {
  const { tagSet } = training;
  const read = await readAll(sentences, options, "held-out", training);
  const { strings } = read.written;
  const strays = Array.from(indices(strings.size), (id) => strings.at(id)).filter((name) => !parseTag(name));
  if (tagSet.schemes && strays.length > 0)
    throw new DataError(
      `the training tags mark spans, but the held-out data has tags that are neither O nor like B-TYPE: ${quoteList(strays)}`,
    );
  const tags = learnedTags(read, tagSet.schemes, (name) => tagSet.idOf(name));
  if (tags.every((tag) => tag < 0))
    throw new DataError("the held-out data has none of the tags of the training data");
  return { starts: read.starts, words: read.words, columns: read.columns, tagSet, tags };
}

async function readAll(
  sentences: Source<TaggedSentence>,
  { redact = false, onSentence, ...controls }: EncodeOptions,
  purpose: string,
  known?: TaggedCorpus,
) {
  const source = Object(sentences) as object;
  if (typeof sentences === "string" || !(Symbol.iterator in source || Symbol.asyncIterator in source))
    throw new OptionError(`the ${purpose} data must be sentences, each with words and tags`);
  const meter = new ProgressMeter(controls, "reading", "tokens");
  const encoder = (base?: EncodedColumn) =>
    new ColumnEncoder((word) => formOf(word, redact), base?.strings.select(indices(base.strings.size)));
  const masked = (values: readonly string[]) => (redact ? withoutSpreadNumbers(values) : values);
  const words = encoder(known?.words);
  const written = new ColumnEncoder((tag) => tag);
  const detector = new SchemeDetector();
  const starts = new IntList();
  let columns = known?.columns.map(encoder);
  let [count, tokens] = [0, 0];
  for await (const sentence of sentences) {
    columns ??= ((sentence as TaggedSentence | null)?.columns ?? []).map(() => encoder());
    checkTagged(sentence, columns.length, ++count);
    if (sentence.words.length === 0) continue;
    starts.push(tokens);
    tokens += sentence.words.length;
    words.add(masked(sentence.words));
    written.add(sentence.tags);
    detector.add(sentence.tags);
    sentence.columns?.forEach((values, column) => columns?.[column]?.add(masked(values)));
    onSentence?.(sentence);
    if (meter.advance(sentence.words.length)) await meter.pause();
  }
  if (tokens === 0) throw new DataError(`the ${purpose} data has no tagged words`);
  starts.push(tokens);
  return {
    starts: starts.view(),
    words: words.finish(),
    columns: (columns ?? []).map((column) => column.finish()),
    written: written.finish(),
    detector,
  };
}

/** The id of each token's tag, after conversion to the scheme that is learned. */
function learnedTags(
  { starts, written }: { starts: Int32Array; written: EncodedColumn },
  schemes: Schemes | undefined,
  idOf: (name: string) => number,
): Int32Array {
  const names = Array.from(indices(written.strings.size), (id) => written.strings.at(id));
  if (!schemes) {
    const ids = names.map(idOf);
    return written.ids.map((id) => ids[id]);
  }
  const parsed = names.map(parseStrictly);
  // Most words are outside every span, so only the others are looked up.
  const tags = new Int32Array(written.ids.length).fill(idOf(OUTSIDE));
  for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
    const given: SpanTag[] = [];
    for (let at = starts[sentence]; at < starts[sentence + 1]; at++) given.push(parsed[written.ids[at]]);
    const learned = tagsOf(spansOfParsed(given), given.length, schemes.learned);
    for (let at = 0; at < learned.length; at++)
      if (learned[at] !== OUTSIDE) tags[starts[sentence] + at] = idOf(learned[at]);
  }
  return tags;
}
