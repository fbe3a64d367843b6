import { type AnalogyMethod, DataError, UNKNOWN, type WordVectors } from "@woodchuck/core";
import { analogyScorer } from "./analogy-scores";
import { caselessIndex } from "./caseless-index";
import { normalize, TILE } from "./rows/rows";
import type { VectorModel } from "./vector-model";

/** "The first is to the second as the third is to the fourth." */
export type Analogy = readonly [string, string, string, string];

export interface AnalogyScores {
  /** The share of covered questions that the nearest word answers. */
  readonly accuracy: number;
  /** The share of questions whose four words are all among the candidates. */
  readonly coverage: number;
  readonly questions: number;
}

/** Scores analogies among the `candidates` most frequent words, ignoring case. */
export function evaluateAnalogies(
  vectors: WordVectors,
  analogies: readonly Analogy[],
  candidates = 30_000,
): AnalogyScores {
  const count = Math.min(candidates, vectors.size);
  const index = caselessIndex(vectors, count);
  const covered = analogies.map((words) => words.map(index.ofWord)).filter((ids) => !ids.includes(UNKNOWN));
  if (covered.length === 0) throw new DataError("the model knows all four words of no question");
  const caselessIds = new Int32Array(count).map((_, id) => index.ofId(id));
  const answers = answerAll(vectors as VectorModel, covered, caselessIds, "add");
  const right = covered.filter((ids, question) => answers[question] === ids[3]).length;
  return {
    accuracy: right / covered.length,
    coverage: covered.length / analogies.length,
    questions: analogies.length,
  };
}

/** Questions share few words, so each word's cosines are found once and a question only joins three of them. */
function answerAll(
  vectors: VectorModel,
  questions: readonly number[][],
  caselessIds: Int32Array,
  method: AnalogyMethod,
): Int32Array {
  const fillScores = analogyScorer(method);
  const words = [...new Set(questions.flatMap((ids) => ids.slice(0, 3)))];
  const starts = new Map(words.map((id, position) => [id, position * TILE]));
  const places = questions.map((ids) => ids.map((id) => starts.get(id) ?? 0));
  const scores = new Float32Array(TILE);
  const bestScores = new Float64Array(questions.length).fill(-Infinity);
  const answers = new Int32Array(questions.length).fill(UNKNOWN);
  const directionAt = (index: number) => normalize(vectors.vectorAt(words[index]));
  vectors.rows.scan({ length: words.length, directionAt }, caselessIds.length, (cosines, first, width) => {
    questions.forEach((ids, question) => {
      const [a, b, c] = places[question];
      fillScores(cosines, a, b, c, scores);
      for (let at = 0; at < width; at++) {
        const id = caselessIds[first + at];
        if (scores[at] <= bestScores[question] || id === ids[0] || id === ids[1] || id === ids[2]) continue;
        bestScores[question] = scores[at];
        answers[question] = id;
      }
    });
  });
  return answers;
}
