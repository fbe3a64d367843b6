import { createReadStream, writeSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { setImmediate as nextTurn } from "node:timers/promises";

import { ModelFileError, OptionError } from "../../errors";
import { decodeModel, type Loaders, planFile } from "../../model-file/model-file";
import { MAX_FILE_BYTES, startsAsSafetensors } from "../../model-file/safetensors";
import type { Model } from "../../models";
import { fileError, tryFile } from "./file-error";
import { writeAtomically } from "./output";

/** Large files are read in parts of this size, at once, as most of the time goes on filling fresh memory. */
const PART_BYTES = 2 ** 25;

/** Saves a model as a `.wck` file, atomically and without a copy of it in memory. */
export async function saveModel(model: Model, path: string): Promise<void> {
  if (typeof model.toSaved !== "function")
    throw new OptionError("saveModel takes a trained model, and then a path");
  const { pieces } = planFile(model);
  await writeAtomically(path, async ({ fd }) => {
    for (const { bytes, position } of pieces) {
      try {
        for (let done = 0; done < bytes.length;)
          done += writeSync(fd, bytes, done, bytes.length - done, position + done);
      } catch (error) {
        throw fileError("write", path, error);
      }
      // Ctrl-C is heard only between turns of the event loop.
      await nextTurn();
    }
  });
}

/** With `shared`, the arrays lie in a `SharedArrayBuffer`, so threads that are sent `toSaved()` get no copy. */
export async function readModel<Loaded>(
  path: string,
  loaders: Loaders<Loaded>,
  { shared = false } = {},
): Promise<Loaded> {
  const bytes = await tryFile("read", path, async () => {
    const file = await open(path);
    return readWhole(file, shared).finally(() => file.close());
  });
  try {
    if (bytes.length === 0) throw new ModelFileError("the model file is empty");
    return decodeModel(bytes, loaders);
  } catch (error) {
    throw error instanceof ModelFileError
      ? new ModelFileError(`${path}: ${error.message}`, { cause: error })
      : error;
  }
}

async function readWhole(file: FileHandle, shared: boolean): Promise<Uint8Array> {
  const stats = await file.stat();
  if (!stats.isFile()) return file.readFile();
  if (stats.size > MAX_FILE_BYTES) throw new Error("it is larger than 2 GiB, the limit for a model file");
  const bytes = new Uint8Array(shared ? new SharedArrayBuffer(stats.size) : new ArrayBuffer(stats.size));
  const readPart = async (_: unknown, part: number) => {
    const end = Math.min((part + 1) * PART_BYTES, bytes.length);
    for (let at = part * PART_BYTES; at < end;) {
      const { bytesRead } = await file.read(bytes, at, end - at, at);
      if (bytesRead === 0) throw new Error("it shrank while it was read");
      at += bytesRead;
    }
  };
  await Promise.all(Array.from({ length: Math.ceil(bytes.length / PART_BYTES) }, readPart));
  return bytes;
}

/** Whether a file is meant as a Woodchuck model, by its name or its first bytes. */
export async function isModelFile(path: string): Promise<boolean> {
  if (/\.wck$/i.test(path)) return true;
  return startsAsSafetensors(await tryFile("read", path, () => buffer(createReadStream(path, { end: 15 }))));
}
