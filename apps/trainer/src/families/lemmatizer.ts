import { type ConlluReaderOptions, readConllu } from "@woodchuck/core/node";
import {
  evaluateLemmatizer,
  type LearnedLemmatizer,
  type Lemmatizer,
  type Token,
  splitClitics,
  tokenize,
} from "@woodchuck/text";
import { remembering } from "../remembering";
import { grouped, percent, printable, type Report } from "../terminal/output";
import type { Family } from "./family";

export function lemmatizerFamily(model: LearnedLemmatizer): Family {
  return {
    facts: { tags: model.tags, rules: model.ruleCount },
    evaluate: (path, options) => scoreLemmas(model, path, options),
    predictor({ json }) {
      const lineOf = lemmaLines(model, json);
      return (text) => lineOf(splitClitics(tokenize(text)));
    },
  };
}

export async function scoreLemmas(
  lemmatizer: Lemmatizer,
  path: string,
  { encoding, onProgress, signal }: ConlluReaderOptions,
): Promise<Report> {
  const scores = await evaluateLemmatizer(lemmatizer, readConllu(path, { encoding, onProgress, signal }));
  const { accuracy, untaggedAccuracy, tokens, skipped } = scores;
  if (skipped > 0)
    onProgress?.({ type: "note", message: `${grouped(skipped)} words have no lemma to score against` });
  const line = `accuracy ${percent(accuracy)} given the part of speech, ${percent(untaggedAccuracy)} without, on ${grouped(tokens)} words`;
  return { json: scores, lines: [line] };
}

/** A word of the text. Those of a treebank have tags, and no offsets. */
export type Word = Partial<Token> & { readonly text: string; readonly tag?: string };

/** Makes the function that turns words into their line of output. */
export function lemmaLines(lemmatizer: Lemmatizer, json?: boolean): (words: readonly Word[]) => string {
  const untagged = remembering((word) => lemmatizer.lemmatize(word));
  return (words) => {
    const lemmas = words.map(({ text, tag }) => (tag ? lemmatizer.lemmatize(text, tag) : untagged(text)));
    if (!json) return printable(lemmas.join(" "));
    const hasOffsets = words.every(({ start }) => start !== undefined);
    const offsets = hasOffsets ? words.map(({ start, end }) => [start, end]) : undefined;
    return JSON.stringify({ words: words.map(({ text }) => text), lemmas, offsets });
  };
}
