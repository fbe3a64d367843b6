import { decodeUtf8, LimitError, ModelFileError } from "@woodchuck/core";
import { isModelFile, readBytes, readModel } from "@woodchuck/core/node";
import type { BpeTokenizer } from "../bpe/bpe-tokenizer";
import { importTokenizerJson } from "../bpe/tokenizer-json/import";
import { tokenizerLoaders } from "../loaders";

const MAX_JSON_BYTES = 2 ** 28;

/** Opens a `.wck` file, or a `tokenizer.json` that may be gzipped. */
export async function loadTokenizer(path: string): Promise<BpeTokenizer> {
  if (await isModelFile(path)) return readModel(path, tokenizerLoaders);
  if (!(await isTokenizerJson(path)))
    throw new ModelFileError(`${path} is neither a Woodchuck model nor a tokenizer.json file`);
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of readBytes(path)) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > MAX_JSON_BYTES)
      throw new LimitError(`${path} is over 256 MiB, the limit for a tokenizer.json`);
  }
  try {
    return importTokenizerJson(Buffer.concat(chunks));
  } catch (error) {
    throw error instanceof ModelFileError
      ? new ModelFileError(`${path}: ${error.message}`, { cause: error })
      : error;
  }
}

/** Whether a file is meant as a `tokenizer.json`, by its name or by starting as a JSON object does. */
export async function isTokenizerJson(path: string): Promise<boolean> {
  if (/\.json(\.gz)?$/i.test(path)) return true;
  for await (const head of readBytes(path)) return /^\s*\{\s*"/.test(decodeUtf8(head.subarray(0, 256)));
  return false;
}
