import { OptionError } from "./errors";
import type { WordVectors } from "./models";

/** The matrix of word vectors, for a `use` that sparse ones are too wide for. */
export function denseMatrix({ matrix, dim, provenance }: WordVectors, use: string): Float32Array {
  if (matrix) return matrix;
  throw new OptionError(
    `${use} needs dense word vectors, but these ${provenance.kind} vectors are sparse, with ${dim} dimensions; train lsa to make them dense`,
  );
}
