import {
  type Controls,
  DataError,
  type Given,
  option,
  ProgressMeter,
  quoteList,
  resolveOptions,
  type Source,
  type TaggedSentence,
  type Tagger,
} from "@woodchuck/core";
import { checkTagged } from "../corpus/check-sentence";
import { SchemeDetector } from "../spans/detect";
import { convertTags, type Scheme } from "../spans/schemes";
import { share, type TagScores, Tally } from "./tally";

export const taggerEvaluationOptions = {
  strict: option.flag(false, "count only well-formed spans, where conlleval lets an I- tag open one"),
};

export interface TaggerEvaluation extends TagScores {
  /** Accuracy on the words that the training data lacks, or `null` if there are none. */
  readonly unknownAccuracy: number | null;
  readonly unknownTokens: number;
  /** The scores of giving each word its commonest tag. */
  readonly baseline: { readonly accuracy: number; readonly f1?: number };
}

/** Scores a tagger on sentences that are split as its training data was. */
export async function evaluateTagger(
  model: Tagger,
  sentences: Source<TaggedSentence>,
  { onProgress, signal, ...given }: Given<typeof taggerEvaluationOptions> & Controls = {},
): Promise<TaggerEvaluation> {
  const { strict } = resolveOptions(taggerEvaluationOptions, given);
  const note = (message: string) => onProgress?.({ type: "note", message });
  const meter = new ProgressMeter({ onProgress, signal }, "scoring", "tokens");
  const { all, start } = await lookAhead(sentences, model.columnCount);
  const scheme = model.scheme && (start.scheme ?? model.scheme);
  const converts = scheme !== undefined && !fits(scheme, model.scheme);
  if (converts) note(`the data is in ${scheme.toUpperCase()}, so the model's tags are converted to that`);
  const spelt = (tags: string[]) => (converts ? convertTags(tags, scheme) : tags);
  const [tally, baseline] = [0, 1].map(() => new Tally(converts ? scheme : model.scheme, strict));
  let [unknownTokens, unknownCorrect] = [0, 0];
  for await (const sentence of all) {
    const { words, tags } = sentence;
    const predicted = spelt(model.bestTags(sentence));
    tally.add(tags, predicted, words);
    baseline.add(tags, spelt(words.map((word) => model.commonestTag(word))));
    for (let at = 0; at < words.length; at++) {
      if (model.knows(words[at])) continue;
      unknownTokens++;
      if (predicted[at] === tags[at]) unknownCorrect++;
    }
    if (meter.advance(words.length)) await meter.pause();
  }

  const { accuracy, ...scores } = tally.scores();
  if (scores.tokens === 0) throw new DataError("the test data has no tagged words");
  const known = new Set(model.tags);
  const unseen = scores.perTag.filter(({ tag, predicted }) => predicted === 0 && !known.has(tag));
  if (unseen.length > 0) {
    const count = unseen.reduce((sum, { support }) => sum + support, 0);
    const hint = 2 * count > scores.tokens ? "; check `tagColumn`" : "";
    note(
      `${count} ${count === 1 ? "word has" : "words have"} a tag that the model never saw: ${quoteList(unseen.map(({ tag }) => tag))}${hint}`,
    );
  }
  const { accuracy: baselineAccuracy, f1 } = baseline.scores();
  return {
    accuracy,
    unknownAccuracy: unknownTokens === 0 ? null : share(unknownCorrect, unknownTokens),
    unknownTokens,
    baseline: { accuracy: baselineAccuracy, ...(f1 !== undefined && { f1 }) },
    ...scores,
  };
}

/** A sample in IOB1 with no touching spans looks like IO. */
const fits = (found: Scheme, model?: Scheme) => found === model || (found === "io" && model === "iob1");

const SAMPLE_SENTENCES = 2000;

/** Checks the sentences, and reads the first of them early to find their scheme. */
async function lookAhead(sentences: Source<TaggedSentence>, columnCount: number) {
  async function* checked() {
    let count = 0;
    for await (const sentence of sentences) {
      checkTagged(sentence, columnCount, ++count);
      yield sentence;
    }
  }
  const rest = checked();
  const sample: TaggedSentence[] = [];
  const start = new SchemeDetector();
  while (sample.length < SAMPLE_SENTENCES) {
    const next = await rest.next();
    if (next.done) break;
    sample.push(next.value);
    start.add(next.value.tags);
  }
  async function* all() {
    yield* sample;
    yield* rest;
  }
  return { all: all(), start };
}
