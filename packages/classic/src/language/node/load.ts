import { type Controls, DataError, decodeUtf8, type LanguageModel, type Loaders } from "@woodchuck/core";
import { isModelFile, readBytes, readModel } from "@woodchuck/core/node";
import { importArpa } from "../../ngram/arpa/import";
import { languageModelLoaders } from "../loaders";

const HEAD_BYTES = 2 ** 16;

export interface LanguageModelLoadOptions extends Controls {
  /** For the language models of other packages. */
  loaders?: Loaders<LanguageModel>;
}

/** Opens a `.wck` file, or an ARPA file that may be gzipped. */
export async function loadLanguageModel(
  path: string,
  { loaders, ...controls }: LanguageModelLoadOptions = {},
): Promise<LanguageModel> {
  if (await isModelFile(path)) return readModel(path, languageModelLoaders(loaders));
  try {
    return await importArpa(readBytes(path), controls);
  } catch (error) {
    throw error instanceof DataError ? new DataError(`${path}: ${error.message}`, { cause: error }) : error;
  }
}

/** Whether a file is meant as an ARPA file, by its name or its start. So is KenLM's binary, to be refused as such. */
export async function isArpaFile(path: string): Promise<boolean> {
  if (/\.arpa(\.gz)?$/i.test(path)) return true;
  for await (const head of readBytes(path))
    return /^\ufeff?[ \t]*\\data\\[ \t]*$|^mmap lm http/im.test(decodeUtf8(head.subarray(0, HEAD_BYTES)));
  return false;
}
