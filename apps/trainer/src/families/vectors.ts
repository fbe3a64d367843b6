import { evaluateAnalogies, evaluateSimilarity } from "@woodchuck/classic";
import { readVectorTest } from "@woodchuck/classic/node";
import type { Neighbour, WordVectors } from "@woodchuck/core";
import { aligned, grouped, percent, type Report } from "../terminal/output";
import type { Family } from "./family";

export function vectorFamily(model: WordVectors): Family {
  return {
    facts: { words: model.size, dim: model.dim },

    async evaluate(path, options) {
      const test = await readVectorTest(path, options);
      if (test.type === "similarity") {
        const scores = evaluateSimilarity(model, test.pairs);
        return {
          json: scores,
          lines: [
            `Spearman ${scores.spearman.toFixed(3)}, covering ${percent(scores.coverage)} of ${grouped(scores.pairs)} pairs`,
          ],
        };
      }
      const scores = evaluateAnalogies(model, test.analogies);
      return {
        json: scores,
        lines: [
          `accuracy ${percent(scores.accuracy)}, covering ${percent(scores.coverage)} of ${grouped(scores.questions)} analogies`,
        ],
      };
    },
  };
}

export function neighbourReport(neighbours: Neighbour[]): Report {
  return {
    json: { neighbours },
    lines: aligned(neighbours.map(({ word, similarity }) => [word, similarity.toFixed(3)])),
  };
}
