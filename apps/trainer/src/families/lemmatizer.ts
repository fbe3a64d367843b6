import { type ConlluReaderOptions, readConllu } from "@woodchuck/core/node";
import {
  evaluateLemmatizer,
  type LearnedLemmatizer,
  type Lemmatizer,
  type Token,
  tokenize,
} from "@woodchuck/text";
import { grouped, percent, printable, type Report } from "../terminal/output";
import type { Family } from "./family";

export function lemmatizerFamily(model: LearnedLemmatizer): Family {
  return {
    facts: { tags: model.tags, rules: model.ruleCount },
    evaluate: (path, options) => scoreLemmas(model, path, options),
    predictor:
      ({ json }) =>
      (text) =>
        lemmaLine(model, tokenize(text), json),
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

export function lemmaLine(lemmatizer: Lemmatizer, words: readonly Word[], json?: boolean): string {
  const lemmas = words.map(({ text, tag }) => lemmatizer.lemmatize(text, tag));
  if (!json) return printable(lemmas.join(" "));
  const offsets =
    words[0]?.start === undefined && words.length > 0
      ? undefined
      : words.map(({ start, end }) => [start, end]);
  return JSON.stringify({ words: words.map(({ text }) => text), lemmas, offsets });
}
