import { threadId, workerData } from "node:worker_threads";
import { type SavedModel, StringTable } from "@woodchuck/core";
import type { EncodedPassage } from "../preprocessing/parallel-encoder";
import { preprocessorFromSaved } from "../preprocessing/load";

const preprocessor = preprocessorFromSaved(workerData as SavedModel);
const words = new StringTable();

export default function encode(passage: string): EncodedPassage {
  const known = words.size;
  const ids = preprocessor.encodeLines(passage, words).view().slice();
  const { bytes, offsets } = words.toArrays();
  const newWords = {
    bytes: bytes.slice(offsets[known]),
    offsets: offsets.subarray(known).map((offset) => offset - offsets[known]),
  };
  return { thread: threadId, ids, newWords };
}
