import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { option, type SavedModel } from "@woodchuck/core";
import { startWorkerPool } from "@woodchuck/core/node";
import type { PredictFlags } from "../families/family";
import type { AnyModel } from "../models";
import { SharedWork, TASKS_PER_THREAD } from "./shared-work";

/** Beyond this, the thread that reads and prints cannot keep the others busy. */
const USEFUL_THREADS = 8;

/** No model gets through this much text in the time that threads take to start. */
const LONG_INPUT_BYTES = 2 ** 23;

export const threadOptions = {
  threads: option.integer(
    undefined,
    `threads for a long job (default: one per core, up to ${USEFUL_THREADS})`,
    { min: 1, max: 256 },
  ),
};

/** What a worker thread needs to answer as the main thread does. */
export type Job = { type: "predict"; modelPath: string; flags: PredictFlags } | { type: "measure" };

export interface WorkerData {
  readonly job: Job;
  /** A language model or word vectors may fill most of the memory, so all threads read one copy. Others open the file again. */
  readonly saved?: SavedModel;
}

/** Work that this thread does with `runHere`, and that others join once it has proved long. */
export function shareWork<Task, Result>(
  model: AnyModel,
  job: Job,
  inputPath: string,
  threads = Math.min(availableParallelism(), USEFUL_THREADS),
  runHere: (task: Task) => Result,
): SharedWork<Task, Result> {
  const startPool = () => {
    const data: WorkerData = {
      job,
      saved:
        model.family === "language-model" || model.family === "vectors" ? shared(model.toSaved()) : undefined,
    };
    const path = fileURLToPath(new URL("predict-worker.js", import.meta.url));
    return startWorkerPool<Task, Result>(path, threads - 1, data, TASKS_PER_THREAD);
  };
  return new SharedWork(runHere, threads > 1 ? startPool : undefined, isLong(inputPath));
}

function isLong(path: string): boolean {
  try {
    return statSync(path).size > LONG_INPUT_BYTES;
  } catch {
    // It is a pipe, or its reader will report the fault.
    return false;
  }
}

/** Arrays that were read from a `.wck` file are shared already. */
function shared(saved: SavedModel): SavedModel {
  const arrays = Object.entries(saved.arrays).map(([name, array]) => {
    if (array.buffer instanceof SharedArrayBuffer) return [name, array] as const;
    const Type = array.constructor as new (buffer: SharedArrayBuffer) => typeof array;
    const copy = new Type(new SharedArrayBuffer(array.byteLength));
    copy.set(array);
    return [name, copy] as const;
  });
  return { ...saved, arrays: Object.fromEntries(arrays) };
}
