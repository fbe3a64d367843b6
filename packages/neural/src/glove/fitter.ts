/** What fitting GloVe's tables needs to know, on any device. */
export interface GloveJob {
  readonly wordCount: number;
  readonly contextCount: number;
  readonly dim: number;
  /** A pair with count x has the weight f(x) = min(1, x / xMax)^alpha. */
  readonly xMax: number;
  readonly alpha: number;
  /** Fixes the vectors before training: see `initialWeight`. */
  readonly seed: number;
}

/** A block holds three numbers for each pair: a word, a context, and the bits of the float ln(count). */
export const PAIR_LENGTH = 3;
export const MOST_PAIRS_IN_BLOCK = 2 ** 18;

/** Where each row's sum of squared gradients starts. */
export const FIRST_SQUARES = 1;

/** Each table has a row for each word, and then one for each context. */
export interface GloveTables {
  readonly vectors: Float32Array;
  readonly biases: Float32Array;
}

/** Holds GloVe's vectors and biases on a device, and trains them. */
export interface GloveFitter {
  /**
   * Takes a step for each pair, and awaits `onTrained` with each block's size and loss. No two blocks
   * may share a word, or a context: they can then train at once, and give the same result in any order.
   */
  train(
    blocks: Iterable<Int32Array>,
    rate: number,
    onTrained: (pairs: number, loss: number) => Promise<void>,
  ): Promise<void>;
  read(): Promise<GloveTables>;
  dispose(): Promise<void>;
}
