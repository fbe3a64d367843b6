import {
  type AnalogyScores,
  DenseWordVectors,
  evaluateAnalogies,
  evaluateSimilarity,
  SparseWordVectors,
} from "@woodchuck/classic";
import { readVectorTest } from "@woodchuck/classic/node";
import { type Document, option, OptionError, type WordVectors } from "@woodchuck/core";
import { aligned, grouped, percent, type Report } from "../terminal/output";
import type { Family, PredictFlags } from "./family";

export const VECTOR_FILES = "word vectors: a Woodchuck, word2vec, GloVe or fastText .vec file";

export const topOption = option.integer(10, "how many words to list", { min: 1 });

export function vectorFamily(model: WordVectors): Family {
  return {
    facts: {
      words: model.size,
      dim: model.dim,
      ...(model instanceof SparseWordVectors && { nonZeros: model.weights.rowStarts[model.size] }),
      ...(model instanceof DenseWordVectors &&
        model.extras.charNgrams && { ngramBuckets: model.extras.charNgrams.buckets.length }),
    },

    async evaluate(path, options) {
      const test = await readVectorTest(path, options);
      if (test.type === "analogy")
        return analogyReport(evaluateAnalogies(model, test.analogies, options.analogies));
      const scores = evaluateSimilarity(model, test.pairs);
      return {
        json: scores,
        lines: [
          `Spearman ${scores.spearman.toFixed(3)}, covering ${percent(scores.coverage)} of ${grouped(scores.pairs)} pairs`,
        ],
      };
    },

    predictor: (flags) => documentWriter(model, flags).line,
    annotator: (flags) => ({ columns: ["vector"], values: documentWriter(model, flags).cells }),
  };
}

function analogyReport(scores: AnalogyScores): Report {
  const sections = scores.sections.map(({ name, accuracy, coverage, questions }) => [
    name,
    coverage > 0 ? percent(accuracy) : "-",
    percent(coverage),
    grouped(questions),
  ]);
  return {
    json: scores,
    lines: [
      `accuracy ${percent(scores.accuracy)}, covering ${percent(scores.coverage)} of ${grouped(scores.questions)} analogies`,
      ...(sections.length > 1
        ? ["", ...aligned([["section", "accuracy", "coverage", "questions"], ...sections])]
        : []),
    ],
  };
}

/** A vector of length 1 has no more in it than this. */
const rounded = (value: number) => Math.round(1e7 * value) / 1e7;

function numbersOf(vector: Float32Array): number[] {
  const numbers = new Array<number>(vector.length);
  for (let column = 0; column < vector.length; column++) numbers[column] = rounded(vector[column]);
  return numbers;
}

/** The columns and values that are not zero. */
function entriesOf(vector: Float32Array): [number, number][] {
  const entries: [number, number][] = [];
  for (let column = 0; column < vector.length; column++)
    if (vector[column] !== 0) entries.push([column, rounded(vector[column])]);
  return entries;
}

/** A text with no known word gives `null`, an empty cell, or in plain lines zeros, which keep the lines a matrix. */
function documentWriter(model: WordVectors, { json, explain }: PredictFlags) {
  if (explain) throw new OptionError("`explain` has nothing to add to a document's vector");
  const contexts = model instanceof SparseWordVectors ? model.contextNames : undefined;
  const cellOf = (vector: Float32Array) =>
    contexts
      ? entriesOf(vector)
          .map((entry) => entry.join(":"))
          .join(" ")
      : numbersOf(vector);
  const jsonOf = (vector: Float32Array) =>
    contexts
      ? Object.fromEntries(entriesOf(vector).map(([column, value]) => [contexts.at(column), value]))
      : numbersOf(vector);
  const lineOf = (vector: Float32Array | undefined) => {
    if (json) return JSON.stringify({ vector: vector ? jsonOf(vector) : null });
    const cell = cellOf(vector ?? new Float32Array(model.dim));
    return typeof cell === "string" ? cell : cell.join(" ");
  };
  return {
    line: (text: string) => lineOf(model.documentVector(text)),
    cells: (text: Document) => {
      const vector = model.documentVector(text as string);
      return [vector ? cellOf(vector) : null];
    },
  };
}
