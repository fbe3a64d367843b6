import type { SamplingJob } from "../negative-sampling";

/** A tile of shaders/skipgram/pairs.wgsl, and the columns that it holds at once. */
const CONTEXTS = 10;
const TARGETS = 6;
const SLAB = 128;

/** How many windows at once may hold the likeliest noise word, before their summed changes overshoot. */
const HITS_AT_ONCE = 80;

/** Each workgroup should take at least this many steps in a run, or a small corpus is learned in too few. */
const MIN_STEPS = 4096;
const MAX_WORKGROUPS = 4096;
const MAX_BLOCKS_AT_ONCE = 64;

/** Slabs of tiles in one dispatch. Desktop drivers reset a GPU that a dispatch keeps busy for two seconds. */
const SLABS_PER_DISPATCH = 2 ** 21;

/** Slabs for one workgroup in a dispatch. Mesa's software adapter ends a shader, unannounced, after 65,535 turns of its loops. */
const SLABS_PER_WORKGROUP = { hardware: 4096, software: 32 };

/** CBOW needs all of a window's contexts at once, so its tile is the window. */
function tilingFor({ architecture, window, negatives }: SamplingJob) {
  if (architecture === "cbow")
    return { CONTEXTS: 2 * window, TARGETS: 1 + negatives, TARGET_TILES: 1, TILES_PER_WINDOW: 1 };
  const TARGET_TILES = Math.ceil((1 + negatives) / TARGETS);
  return {
    CONTEXTS,
    TARGETS,
    TARGET_TILES,
    TILES_PER_WINDOW: Math.ceil((2 * window) / CONTEXTS) * TARGET_TILES,
  };
}

/** How a job is spread over the GPU. */
export function scheduleFor(job: SamplingJob, isSoftware: boolean) {
  const { dim, negatives, largestNoiseShare, workload } = job;
  const stable = HITS_AT_ONCE / ((1 + negatives) * largestNoiseShare);
  const workgroups = Math.ceil(Math.min(MAX_WORKGROUPS, stable, Math.max(1, workload / MIN_STEPS)));
  const slabs = Math.min(
    SLABS_PER_DISPATCH / workgroups,
    SLABS_PER_WORKGROUP[isSoftware ? "software" : "hardware"],
  );
  const tiling = tilingFor(job);
  const tileSize = (tiling.CONTEXTS + tiling.TARGETS) / (CONTEXTS + TARGETS);
  return {
    workgroups,
    blocksAtOnce: Math.min(MAX_BLOCKS_AT_ONCE, Math.ceil(workgroups / 16)),
    tilesPerStretch: Math.ceil(slabs / Math.ceil(dim / SLAB) / Math.max(1, tileSize)),
    tiling,
  };
}
