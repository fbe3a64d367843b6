import { randomAt } from "@woodchuck/core";

/** What a negative-sampling pass needs to know, on any device. */
export interface SamplingJob {
  readonly wordCount: number;
  readonly dim: number;
  readonly window: number;
  readonly negatives: number;
  /** For each type id of the corpus, its word and a bound. A token is kept if its random number is below that. */
  readonly types: Uint32Array;
  /** An alias table of the noise distribution: a bound and another word for each word. */
  readonly noise: Uint32Array;
  /** The probability of the likeliest noise word. It limits how many windows may train at once. */
  readonly largestNoiseShare: number;
  /** How often each word occurs in the corpus, from the most frequent. */
  readonly counts: Float64Array;
  /** The ids in all the blocks to come, roughly. */
  readonly workload: number;
  /** Fixes the vectors before training: see `initialWeight`. */
  readonly seed: number;
}

export interface TrainingBlock {
  /** Type ids and `SENTENCE_END`s. */
  readonly ids: Int32Array;
  /** Fixes the block's subsampling, windows and negatives. */
  readonly seed: number;
  readonly rate: number;
}

export type VectorTable = "inputs" | "outputs";

/** Holds skip-gram's input and output vectors on a device, and trains them. */
export interface NegativeSampler {
  /** Awaits `onTrained` with the number of blocks finished since the last call. */
  train(blocks: Iterable<TrainingBlock>, onTrained: (blockCount: number) => Promise<void>): Promise<void>;
  /** A row for each word. The input vectors are the model. */
  read(table: VectorTable): Promise<Float32Array>;
  dispose(): Promise<void>;
}

/** A weight before training, uniform within ±1 / dim. `index` counts through the input rows and then the output rows. */
export function initialWeight({ seed, dim }: SamplingJob, index: number): number {
  return (randomAt(seed, index) / 2 ** 31 - 1) / dim;
}
