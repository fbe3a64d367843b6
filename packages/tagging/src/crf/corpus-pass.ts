import type { TaggedCorpus } from "../corpus/tagged-corpus";
import type { CorpusFeatures } from "../features/corpus-features";
import { scoringMaps } from "./feature-maps";
import { LinearMap } from "./linear-map";
import type { Parameters } from "./parameters";
import type { Workshop } from "./workshop";

/** Chunks depend on the data alone, so the order of every sum is the same on any number of threads. */
const CHUNK_TOKENS = 2048;
/** Each chunk has a table of transitions, and together they hold no more floats than this. */
const MAX_PAIR_SUMS = 2 ** 24;

/** A corpus and its features. */
export interface Examples {
  readonly corpus: Pick<TaggedCorpus, "starts" | "tags">;
  readonly features: CorpusFeatures;
}

/** The addresses that one pass works on. */
export interface PassTables {
  /** The parameters, followed by room for the bundles' scores. */
  readonly point: number;
  /** A row for each token. */
  readonly tokenRows: number;
  /** The exponentials of the transitions. */
  readonly factors: number;
}

/** Scores every token of a corpus, and runs forward-backward over every sentence. */
export class CorpusPass {
  readonly bundles: LinearMap;
  readonly tokens: LinearMap;
  /** For each chunk, its expected counts of the transitions, divided by their factors. */
  readonly pairSums: Float32Array[] = [];
  private readonly losses: Float64Array;
  private readonly corpusAddresses: number[];

  constructor(
    private readonly workshop: Workshop,
    private readonly parameters: Parameters,
    { corpus, features }: Examples,
    private readonly firstBundleRow: number,
  ) {
    const { arena } = workshop;
    const maps = scoringMaps(workshop, parameters, features, corpus.tags.length, firstBundleRow);
    this.bundles = new LinearMap(workshop, maps.bundles, parameters.stride);
    this.tokens = new LinearMap(workshop, maps.tokens, parameters.stride);
    const chunks = this.cutIntoChunks(corpus.starts);
    const losses = arena.allocate(8 * this.pairSums.length);
    this.losses = new Float64Array(arena.memory.buffer, losses, this.pairSums.length);
    const knownTags = corpus.tags.map((tag) => Math.max(tag, 0));
    this.corpusAddresses = [
      arena.upload(chunks),
      losses,
      arena.upload(corpus.starts),
      arena.upload(knownTags),
    ];
  }

  /**
   * Leaves in each token's row its marginals, less 1 at the right tag. Returns Σ log Z, less the words' scores for
   * their right tags.
   */
  run({ point, tokenRows, factors }: PassTables, negligible: number): number {
    const { tagCount, stride } = this.parameters;
    const { length } = this.losses;
    this.bundles.apply(point + 4 * stride * this.firstBundleRow, point, point);
    this.tokens.apply(tokenRows, point, point);
    this.workshop.team.run("sumChunks", length, length, [
      ...this.corpusAddresses,
      tokenRows,
      tagCount,
      4 * stride,
      negligible,
      factors,
    ]);
    return this.losses.reduce((sum, loss) => sum + loss, 0);
  }

  private cutIntoChunks(starts: Int32Array): Uint32Array {
    const { workshop } = this;
    const { tagCount, stride } = this.parameters;
    const tableLength = (tagCount + 1) * stride;
    const sentenceCount = starts.length - 1;
    const chunkTokens = Math.max(CHUNK_TOKENS, (starts[sentenceCount] * tableLength) / MAX_PAIR_SUMS);
    const records: number[] = [];
    for (let end = 1, first = 0, longest = 0; end <= sentenceCount; end++) {
      longest = Math.max(longest, starts[end] - starts[end - 1]);
      if (starts[end] - starts[first] < chunkTokens && end < sentenceCount) continue;
      const sums = workshop.floats(tableLength);
      const scratch = workshop.floats(2 * stride + (longest + 2) * (3 * stride + 4));
      this.pairSums.push(sums);
      records.push(first, end, sums.byteOffset, scratch.byteOffset);
      [first, longest] = [end, 0];
    }
    return Uint32Array.from(records);
  }
}
