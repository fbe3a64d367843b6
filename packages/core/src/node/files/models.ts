import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { ModelFileError, OptionError } from "../../errors";
import { decodeModel, encodeModel, type Loaders } from "../../model-file/model-file";
import { startsAsSafetensors } from "../../model-file/safetensors";
import type { Model } from "../../models";
import { tryFile } from "./file-error";
import { writeOutput } from "./output";

/** Saves a model as a `.wck` file, atomically. */
export async function saveModel(model: Model, path: string): Promise<void> {
  if (typeof model.toSaved !== "function")
    throw new OptionError("saveModel takes a trained model, and then a path");
  await writeOutput(path, encodeModel(model));
}

export async function readModel<Loaded>(path: string, loaders: Loaders<Loaded>): Promise<Loaded> {
  const bytes = await tryFile("read", path, () => readFile(path));
  try {
    if (bytes.length === 0) throw new ModelFileError("the model file is empty");
    return decodeModel(bytes, loaders);
  } catch (error) {
    throw error instanceof ModelFileError
      ? new ModelFileError(`${path}: ${error.message}`, { cause: error })
      : error;
  }
}

/** Whether a file is meant as a Woodchuck model, by its name or its first bytes. */
export async function isModelFile(path: string): Promise<boolean> {
  if (/\.wck$/i.test(path)) return true;
  return startsAsSafetensors(await tryFile("read", path, () => buffer(createReadStream(path, { end: 15 }))));
}
