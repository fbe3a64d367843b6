import { sentenceIds } from "@woodchuck/classic";
import {
  type Controls,
  DataError,
  IntList,
  type ProgressMeter,
  type Source,
  type TokenVocabulary,
} from "@woodchuck/core";
import type { Network } from "./network";
import { openingWindow, scoringBatches, streamBounds } from "./scoring-text";

/** Enough to tell epochs apart. The full softmax makes more of it slow. */
const MAX_TOKENS = 100_000;

/** The ids of held-out text, each sentence ended by `</s>`. */
export async function readHeldOut(
  dev: Source<string>,
  vocabulary: TokenVocabulary,
  { onProgress, signal }: Controls,
): Promise<Int32Array> {
  const ids = new IntList();
  for await (const passage of typeof dev === "string" ? [dev] : dev) {
    signal?.throwIfAborted();
    if (typeof passage !== "string") throw new DataError(`\`dev\` must hold strings, not ${typeof passage}`);
    for (const id of sentenceIds(vocabulary, passage)) {
      if (ids.length === MAX_TOKENS) {
        onProgress?.({
          type: "note",
          message: `epochs are judged on the first ${MAX_TOKENS} tokens of \`dev\``,
        });
        return ids.view();
      }
      ids.push(id);
    }
  }
  if (ids.length === 0) throw new DataError("the `dev` text has no words");
  return ids.view();
}

/** Makes the function that gives the exact mean loss on `ids` as running text, on the backend that trains. */
export function heldOutLoss(
  network: Network,
  ids: Int32Array,
  vocabulary: TokenVocabulary,
): (meter: ProgressMeter) => Promise<number> {
  const { ops, architecture } = network;
  const bounds = streamBounds(ids, vocabulary);
  const layout = { before: openingWindow(architecture.window, vocabulary), bounds, alone: false };
  const memory = network.createMemory(bounds.length - 1);
  return async (meter) => {
    const reads: Promise<Float32Array>[] = [];
    for (const { batch } of scoringBatches(ids, layout, vocabulary)) {
      if (reads.length === 0) batch.resets[0] = 1;
      ops.tidy(() => void reads.push(ops.read(network.logProbabilities(batch, memory))));
      await ops.catchUp();
      if (meter.advance(0)) await meter.pause();
    }
    let sum = 0;
    for (const scores of await Promise.all(reads)) for (const score of scores) sum += score;
    return -sum / ids.length;
  };
}
