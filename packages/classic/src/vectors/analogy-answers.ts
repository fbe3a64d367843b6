import { type AnalogyMethod, Arena, denseMatrix, UNKNOWN, type WordVectors } from "@woodchuck/core";
import { analogyKernel } from "../generated/kernels";
import { analogyScorer, EPSILON } from "./analogy-scores";
import { DenseRows } from "./rows/dense-rows";
import { normalize, type Rows, TILE } from "./rows/rows";
import { startKernel } from "./start-kernel";
import { VectorModel } from "./vector-model";

/** The kernel rounds its scores a little differently. */
const ROUNDING = 1e-5;

const rowsOf = (vectors: WordVectors): Rows =>
  vectors instanceof VectorModel ? vectors.rows : new DenseRows(denseMatrix(vectors, "scoring"), vectors.dim);

/**
 * The best answer to each question, whose first three ids are a, b and c. `candidates` has an id for each of the
 * first rows, and several rows may share one.
 *
 * Questions share few words, so each word's cosines are found once and a question only joins three of them.
 */
export function answerAnalogies(
  vectors: WordVectors,
  questions: readonly (readonly number[])[],
  candidates: Int32Array,
  method: AnalogyMethod,
): Int32Array {
  const fillScores = analogyScorer(method);
  const asked = questions.flatMap((ids) => ids.slice(0, 3));
  const words = [...new Set(asked)];
  const positions = new Map(words.map((id, position) => [id, position]));
  const places = Int32Array.from(asked, (id) => positions.get(id) ?? 0);
  const highestScores = startScreening(places, words.length, method);
  const scores = new Float32Array(TILE);
  const bestScores = new Float32Array(questions.length).fill(-Infinity);
  const answers = new Int32Array(questions.length).fill(UNKNOWN);

  const searchTile = (question: number, cosines: Float32Array, first: number, width: number) => {
    const a = places[3 * question];
    const b = places[3 * question + 1];
    const c = places[3 * question + 2];
    fillScores(cosines, a * TILE, b * TILE, c * TILE, scores);
    for (let at = 0; at < width; at++) {
      if (!(scores[at] > bestScores[question])) continue;
      const id = candidates[first + at];
      if (id === words[a] || id === words[b] || id === words[c]) continue;
      bestScores[question] = scores[at];
      answers[question] = id;
    }
  };
  const directionAt = (index: number) => normalize(vectors.vectorAt(words[index]));
  rowsOf(vectors).scan({ length: words.length, directionAt }, candidates.length, (cosines, first, width) => {
    const highest = highestScores?.(cosines);
    for (let question = 0; question < questions.length; question++) {
      if (highest && highest[question] + ROUNDING < bestScores[question]) continue;
      searchTile(question, cosines, first, width);
    }
  });
  return answers;
}

/** A SIMD pass that gives each question's highest score in a tile, so that most tiles need no search. */
function startScreening(places: Int32Array, wordCount: number, method: AnalogyMethod) {
  const started = startKernel<{ highestScores(...numbers: number[]): void }>(analogyKernel);
  if (!started) return undefined;
  const arena = new Arena(started.memory, "score fewer questions at once");
  const count = places.length / 3;
  const questions = arena.upload(places);
  const [input, output] = [arena.allocate(4 * wordCount * TILE), arena.allocate(4 * count)];
  const multiplies = Number(method === "multiply");
  return (cosines: Float32Array) => {
    arena.floats(input, cosines.length).set(cosines);
    started.kernel.highestScores(input, 4 * TILE, questions, count, multiplies, 4 * EPSILON, output);
    return arena.floats(output, count);
  };
}
