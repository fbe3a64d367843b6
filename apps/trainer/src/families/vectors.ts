import {
  type AnalogyScores,
  DenseWordVectors,
  evaluateAnalogies,
  evaluateSimilarity,
  SparseWordVectors,
} from "@woodchuck/classic";
import { readVectorTest } from "@woodchuck/classic/node";
import { option, type WordVectors } from "@woodchuck/core";
import { aligned, grouped, percent, type Report } from "../terminal/output";
import { documentWriter } from "./document-vectors";
import type { Family } from "./family";

export const VECTOR_FILES = "word vectors: a Woodchuck, word2vec, GloVe or fastText .vec file";

export const topOption = option.integer(10, "how many words to list", { min: 1 });

export function vectorFamily(model: WordVectors): Family {
  return {
    facts: {
      words: model.size,
      dim: model.dim,
      ...(model instanceof SparseWordVectors && { values: model.weights.rowStarts[model.size] }),
      ...(model instanceof DenseWordVectors &&
        model.extras.charNgrams && { ngrams: model.extras.charNgrams.buckets.length }),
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
