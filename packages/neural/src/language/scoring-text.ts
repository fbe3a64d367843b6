import type { TokenVocabulary } from "@woodchuck/core";
import { Batch, type Stretch } from "./batch";

const MAX_STREAMS = 16;
const ROWS_PER_BATCH = 256;
/** Streams end with whole sentences. One this many times the longest sentence wastes little on padding. */
const SENTENCES_PER_STREAM = 4;

type Markers = Pick<TokenVocabulary, "startId" | "endId">;

/** What a model has read at the start of a text: the end of a sentence, and nothing before it. */
export const openingWindow = (window: number, { startId, endId }: Markers) =>
  new Int32Array(window).fill(startId).fill(endId, -1);

/** Cuts `ids` between sentences into stretches of about one length, and gives their bounds. */
export function streamBounds(ids: Int32Array, { endId }: Markers): number[] {
  let longest = 1;
  for (let at = 0, start = 0; at < ids.length; at++) {
    longest = Math.max(longest, at + 1 - start);
    if (ids[at] === endId) start = at + 1;
  }
  const streams = Math.min(MAX_STREAMS, Math.floor(ids.length / (SENTENCES_PER_STREAM * longest)));
  const bounds = [0];
  for (let stream = 1; stream < streams; stream++)
    bounds.push(ids.indexOf(endId, Math.floor((stream * ids.length) / streams)) + 1);
  return [...bounds, ids.length];
}

export interface ScoringBatch {
  readonly batch: Batch;
  /** Copies a number for each row to its token's place in `scores`, times `factor`. */
  scatter(this: void, byRow: Float32Array, scores: Float32Array, factor?: number): void;
}

/**
 * Batches that predict each of `ids` once, with a stream between each two `bounds`. The tokens `before`
 * come first. With `alone`, every sentence starts afresh, and otherwise only streams after the first do.
 */
export function* scoringBatches(
  ids: Int32Array,
  { before, bounds, alone }: { before: Int32Array; bounds: readonly number[]; alone: boolean },
  markers: Markers,
): Generator<ScoringBatch> {
  const window = before.length;
  const tokens = new Int32Array(window + ids.length);
  tokens.set(before);
  tokens.set(ids, window);
  const starts = bounds.slice(0, -1);
  const streams = starts.length;
  const longest = Math.max(...starts.map((start, stream) => bounds[stream + 1] - start));
  const stretches = starts.map((start): Stretch => ({
    inputs: tokens,
    targets: tokens,
    startsAfresh: (at) => (alone ? tokens[at - 1] === markers.endId : start > 0 && at === window + start),
  }));
  const mostSteps = Math.floor(ROWS_PER_BATCH / streams);
  for (let done = 0; done < longest; done += mostSteps) {
    const batch = new Batch(streams, Math.min(mostSteps, longest - done), window, markers);
    stretches.forEach((stretch, stream) =>
      batch.fill(stream, stretch, window + starts[stream] + done, window + bounds[stream + 1]),
    );
    const scatter = (byRow: Float32Array, scores: Float32Array, factor = 1) =>
      byRow.forEach((score, row) => {
        const stream = row % streams;
        const at = starts[stream] + done + Math.floor(row / streams);
        if (at < bounds[stream + 1]) scores[at] = factor * score;
      });
    yield { batch, scatter };
  }
}
