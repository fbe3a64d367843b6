import { createRequire } from "node:module";
import { startWorkerPool } from "@woodchuck/core/node";
import type { EncoderPool } from "../preprocessing/parallel-encoder";
import type { Preprocessor } from "../preprocessing/preprocessor";

/** More threads would wait for the one that merges their results, and each holds a vocabulary. */
const MAX_THREADS = 4;

/** Threads for `encodeCorpus`, if `cores` leaves two or more beside the thread that reads and merges. */
export async function startEncoderPool(
  preprocessor: Preprocessor,
  cores: number,
): Promise<EncoderPool | undefined> {
  const threads = Math.min(MAX_THREADS, cores - 1);
  // A stemmer from `addStemmer` exists on this thread only.
  if (threads < 2 || preprocessor.settings.stemmer !== "none") return undefined;
  return startWorkerPool(
    createRequire(import.meta.url).resolve("#encoder-worker"),
    threads,
    preprocessor.toSaved(),
  );
}
