import { DataError, UNKNOWN, type WordVectors } from "@woodchuck/core";
import { caselessIndex } from "./caseless-index";
import { fillCosines, inverseLengths, unitVector } from "./cosines";

/** "The first is to the second as the third is to the fourth." */
export type Analogy = readonly [string, string, string, string];

export interface AnalogyScores {
  /** The share of covered questions that the nearest word answers. */
  readonly accuracy: number;
  /** The share of questions whose four words are all among the candidates. */
  readonly coverage: number;
  readonly questions: number;
}

/** Candidates are scored a tile at a time, so that their vectors and cosines stay in the cache. */
const TILE = 512;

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
  const answers = answerAll(vectors, covered, caselessIds);
  const right = covered.filter((ids, question) => answers[question] === ids[3]).length;
  return {
    accuracy: right / covered.length,
    coverage: covered.length / analogies.length,
    questions: analogies.length,
  };
}

/**
 * The best x maximises cos(x, b) − cos(x, a) + cos(x, c). Questions share few words, so each word's
 * cosines are found once and a question only adds three of them.
 */
function answerAll(
  vectors: WordVectors,
  questions: readonly number[][],
  caselessIds: Int32Array,
): Int32Array {
  const { matrix, dim } = vectors;
  const scales = inverseLengths(vectors, caselessIds.length);
  const words = [...new Set(questions.flatMap((ids) => ids.slice(0, 3)))];
  const positions = new Map(words.map((id, position) => [id, position]));
  const directions = words.map((id) => unitVector(matrix.subarray(id * dim, (id + 1) * dim)));
  const cosines = new Float32Array(words.length * TILE);
  const starts = questions.map((ids) => ids.map((id) => TILE * (positions.get(id) ?? 0)));
  const bestScores = new Float64Array(questions.length).fill(-Infinity);
  const answers = new Int32Array(questions.length).fill(UNKNOWN);

  for (let first = 0; first < caselessIds.length; first += TILE) {
    const width = Math.min(TILE, caselessIds.length - first);
    directions.forEach((direction, position) => {
      fillCosines(
        vectors,
        scales,
        direction,
        first,
        cosines.subarray(position * TILE, position * TILE + width),
      );
    });
    questions.forEach((ids, question) => {
      const [a, b, c] = starts[question];
      let best = bestScores[question];
      for (let at = 0; at < width; at++) {
        const score = cosines[b + at] - cosines[a + at] + cosines[c + at];
        if (score <= best) continue;
        const id = caselessIds[first + at];
        if (id === ids[0] || id === ids[1] || id === ids[2]) continue;
        bestScores[question] = best = score;
        answers[question] = id;
      }
    });
  }
  return answers;
}
