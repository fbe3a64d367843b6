import { decodeModel, type SavedModel } from "@woodchuck/core";
import { BpeTokenizer } from "./bpe/bpe-tokenizer";

export const tokenizerLoaders = { bpe: (saved: SavedModel) => BpeTokenizer.fromSaved(saved) };

/** Opens a tokenizer from the bytes of its `.wck` file. */
export function decodeTokenizer(file: Uint8Array | ArrayBuffer): BpeTokenizer {
  return decodeModel(file, tokenizerLoaders);
}
