import { pickOptions } from "@woodchuck/core";
import {
  displayName,
  readCorpus,
  readTexts,
  type TextReaderOptions,
  textReaderOptions,
} from "@woodchuck/core/node";
import { evaluateSentences, parseParagraphs, type Sentence, type SentenceModel } from "@woodchuck/text";
import { detectionLine } from "../terminal/detection";
import { grouped, printable } from "../terminal/output";
import type { Family } from "./family";

/** A sentence on one line, however it was wrapped. */
export const unwrapped = ({ text }: Sentence) =>
  /[\p{Cc}\u2028]/u.test(text) ? printable(text.replace(/\s+/g, " ")) : text;

const readParagraphs = (path: string, options: TextReaderOptions) =>
  parseParagraphs(readTexts(path, options), displayName(path));

/** A corpus to learn from. A treebank gives its running text, without the annotation. */
export async function* readRunningText(paths: string[], options: TextReaderOptions): AsyncGenerator<string> {
  for (const path of paths) {
    if (!/\.conllu(\.gz)?$/i.test(path)) yield* readCorpus(path, options);
    else for await (const paragraph of readParagraphs(path, options)) yield paragraph.join(" ");
  }
}

export function sentenceFamily(model: SentenceModel): Family {
  return {
    facts: { abbreviations: model.abbreviations, starters: model.starters.length },

    async evaluate(path, options) {
      const reading = { ...pickOptions(textReaderOptions, options), onProgress: options.onProgress };
      const scores = await evaluateSentences(model, readParagraphs(path, reading));
      const size = `${grouped(scores.sentences)} sentences in ${grouped(scores.paragraphs)} paragraphs`;
      return { json: scores, lines: [`boundary ${detectionLine(scores)}, on ${size}`] };
    },

    predictor({ json }) {
      if (json) return (text) => JSON.stringify({ sentences: model.split(text) });
      return (text) => model.split(text).map(unwrapped).join("\t");
    },
  };
}
