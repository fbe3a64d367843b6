import { randomAt } from "@woodchuck/core";

/** Skip-gram scores each context of a window against the targets, and CBOW the contexts' mean. */
export type Architecture = "skipgram" | "cbow";

/** Makes each word's vector a weighted mean of input rows: its own, and those of its character n-grams. */
export interface WordParts {
  /** The input rows. Those of the words come first. */
  readonly rowCount: number;
  /** Where each word's parts start, and where the last word's end. */
  readonly starts: Int32Array;
  readonly rows: Int32Array;
  /** A word's shares add up to 1. Each of its rows takes the whole of a change to its vector. */
  readonly shares: Float32Array;
}

/** What a negative-sampling pass needs to know, on any device. */
export interface SamplingJob {
  readonly architecture: Architecture;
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
  /** Tables to start from instead. */
  readonly start?: Readonly<Record<VectorTable, Float32Array>>;
  readonly parts?: WordParts;
}

export interface TrainingBlock {
  /** Type ids and `SENTENCE_END`s. */
  readonly ids: Int32Array;
  /** Fixes the block's subsampling, windows and negatives. */
  readonly seed: number;
  readonly rate: number;
}

export type VectorTable = "inputs" | "outputs";

/** Holds the input and output vectors on a device, and trains them. */
export interface NegativeSampler {
  /** Awaits `onTrained` with the number of blocks finished since the last call. */
  train(blocks: Iterable<TrainingBlock>, onTrained: (blockCount: number) => Promise<void>): Promise<void>;
  /** The input vectors are the model. */
  read(table: VectorTable): Promise<Float32Array>;
  dispose(): Promise<void>;
}

export const inputRowsOf = ({ parts, wordCount }: SamplingJob) => parts?.rowCount ?? wordCount;

/** A weight before training, uniform within ±1 / dim. `index` counts through the input rows and then the output rows. */
export function initialWeight({ seed, dim }: Pick<SamplingJob, "seed" | "dim">, index: number): number {
  return (randomAt(seed, index) / 2 ** 31 - 1) / dim;
}

/** Gives a table's weights before training, by their index within it. */
export function startOf(job: SamplingJob, table: VectorTable): (index: number) => number {
  const given = job.start?.[table];
  const offset = table === "inputs" ? 0 : inputRowsOf(job) * job.dim;
  return given ? (index) => given[index] : (index) => initialWeight(job, offset + index);
}
