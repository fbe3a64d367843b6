import {
  type CorrectedText,
  evaluateCorrections,
  evaluateSuggestions,
  type Speller,
  spellerOptions,
  trainSpeller,
} from "@woodchuck/classic";
import { readMisspellings } from "@woodchuck/classic/node";
import { type Controls, type Given, option, type Source } from "@woodchuck/core";
import { grouped, percent, printable } from "../terminal/output";
import type { Family } from "./family";

/** The library's options, with the pairs named by their file. */
export const spellerFlags = {
  misspellings: option.text("a file of misspellings and their words, to learn the errors that people make"),
  ...spellerOptions,
};

export const CORRECTED_COLUMNS = ["corrected"];

export async function trainSpellerFromFiles(
  passages: Source<string>,
  { misspellings: path, ...options }: Given<typeof spellerFlags> & Controls,
): Promise<Speller> {
  const misspellings = path === undefined ? undefined : (await readMisspellings(path)).pairs;
  return trainSpeller(passages, { ...options, misspellings });
}

export function spellerFamily(speller: Speller): Family {
  return {
    facts: { words: speller.wordCount, rules: speller.ruleCount },

    async evaluate(path, { encoding, onProgress, signal }) {
      const { pairs, texts } = await readMisspellings(path, { encoding, signal });
      if (!texts) {
        const scores = await evaluateSuggestions(speller, pairs, { onProgress, signal });
        const lines = [
          `accuracy ${percent(scores.accuracy)}, and ${percent(scores.topFiveAccuracy)} in the top five, on ${grouped(scores.misspellings)} misspellings`,
          `the speller knows ${percent(scores.coverage)} of the right words`,
        ];
        return { json: scores, lines };
      }
      const scores = await evaluateCorrections(speller, texts, { onProgress, signal });
      const lines = [
        `mended ${percent(scores.accuracy)} of ${grouped(scores.errors)} errors: ${percent(scores.nonWordAccuracy)} of the unknown words, ${percent(scores.realWordAccuracy)} of the known`,
        `changed ${(100 * scores.falseAlarmRate).toFixed(2)}% of ${grouped(scores.rightWords)} right words`,
      ];
      return { json: scores, lines };
    },

    predictor:
      ({ json }) =>
      (text) =>
        correctedLine(speller.correct(text), json),

    annotator: () => ({
      columns: CORRECTED_COLUMNS,
      values: (text) => [speller.correct(text as string).text],
    }),
  };
}

export const correctedLine = (corrected: CorrectedText, json?: boolean) =>
  json ? JSON.stringify(corrected) : corrected.text.replace(/[^\P{Cc}\t]/gu, printable);
