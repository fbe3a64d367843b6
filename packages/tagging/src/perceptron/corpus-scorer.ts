import { Arena, kernelBytes } from "@woodchuck/core";
import type { CorpusFeatures } from "../features/corpus-features";
import { tokenScoresKernel } from "../generated/kernels";
import type { WeightLayout } from "../linear/weight-layout";

type Kernel = Record<"useBundles" | "useWeights" | "score", (...args: number[]) => void>;

/** The kernel reads and writes this many bytes past the end of a row. */
const SPARE_BYTES = 80;

let compiled: WebAssembly.Module | undefined;

/**
 * Scores the tokens of a corpus under whole-number weights. They change at every step, so no sum can be
 * cached, and a SIMD kernel adds up each token's features afresh.
 */
export class CorpusScorer {
  /** One for each pair of the layout, for the caller to set. */
  readonly weights: Int32Array;
  private readonly scores: Int32Array;
  private readonly kernel: Kernel;
  private readonly tokenBundles: number;
  private readonly tokenJoins: number;

  constructor(
    private readonly features: CorpusFeatures,
    { tagCount, rowStarts, tags }: WeightLayout,
  ) {
    const { bundleStarts, bundleFeatures, bundlesPerToken, joinsPerToken } = features;
    const memory = new WebAssembly.Memory({ initial: 1 });
    const arena = new Arena(memory, "raise `minCount`");
    // Each time the memory grows may cost a garbage collection, so it grows once.
    const copied = [
      bundleStarts,
      bundleFeatures,
      features.tokenBundles,
      features.tokenJoins,
      rowStarts,
      tags,
    ];
    arena.top = arena.allocate(
      copied.reduce((sum, array) => sum + array.byteLength, tags.byteLength + 2 ** 16),
    );
    compiled ??= new WebAssembly.Module(kernelBytes(tokenScoresKernel));
    this.kernel = new WebAssembly.Instance(compiled, { env: { memory } }).exports as Kernel;

    let largest = 0;
    for (let bundle = 0; bundle < features.bundleCount; bundle++)
      largest = Math.max(largest, bundleStarts[bundle + 1] - bundleStarts[bundle]);
    const listBytes = 4 * (largest * bundlesPerToken + joinsPerToken + 2);
    const list = arena.allocate(listBytes);
    this.kernel.useBundles(arena.upload(bundleStarts), arena.upload(bundleFeatures), list, list + listBytes);
    this.tokenBundles = arena.upload(features.tokenBundles);
    this.tokenJoins = arena.upload(features.tokenJoins);

    const firstShort = rowStarts.findIndex((start, feature) => start < feature * tagCount);
    const denseCount = (firstShort < 0 ? rowStarts.length : firstShort) - 1;
    const weights = arena.allocate(4 * tags.length + SPARE_BYTES);
    const scores = arena.allocate(4 * tagCount + SPARE_BYTES);
    this.kernel.useWeights(
      arena.upload(rowStarts),
      arena.upload(tags),
      weights,
      tagCount,
      denseCount,
      scores,
    );
    this.weights = new Int32Array(memory.buffer, weights, tags.length);
    this.scores = new Int32Array(memory.buffer, scores, tagCount);
  }

  /** The token's score for each tag, in an array that the next call reuses. */
  score(token: number): Int32Array {
    const { bundlesPerToken, joinsPerToken } = this.features;
    this.kernel.score(
      this.tokenBundles + 4 * token * bundlesPerToken,
      bundlesPerToken,
      this.tokenJoins + 4 * token * joinsPerToken,
      joinsPerToken,
    );
    return this.scores;
  }
}
