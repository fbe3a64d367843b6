import {
  type Controls,
  DataError,
  type Given,
  option,
  resolveOptions,
  type Source,
  type StringTable,
  Vocabulary,
} from "@woodchuck/core";
import { Preprocessor } from "@woodchuck/text";
import { DenseWordVectors } from "../dense-word-vectors";
import { VectorFileReader } from "./reader";

export const vectorImportOptions = /* @__PURE__ */ (() => ({
  vocabSize: option.integer(undefined, "read only the first words of the file, this many", { min: 1 }),
}))();

export type VectorImportOptions = Given<typeof vectorImportOptions> &
  Controls & {
    /** The file's size, if known. It lets a file that does not state its rows be read with less copying. */
    readonly fileBytes?: number;
  };

/** Reads word2vec's binary or text format. fastText's `.vec` is the text one, and GloVe's is that without its first line. */
export async function importWord2vec(
  file: Uint8Array | Source<Uint8Array>,
  { onProgress, signal, fileBytes, ...given }: VectorImportOptions = {},
): Promise<DenseWordVectors> {
  const { vocabSize = Infinity } = resolveOptions(vectorImportOptions, given);
  const reader = new VectorFileReader(vocabSize, file instanceof Uint8Array ? file.length : (fileBytes ?? 0));
  for await (const chunk of file instanceof Uint8Array ? [file] : file) {
    signal?.throwIfAborted();
    reader.push(chunk);
    if (reader.isFull) break;
  }
  const { words, matrix, notes } = reader.finish();
  if (areFractions(words))
    throw new DataError("its rows hold only numbers, but each must start with its word");
  for (const message of notes) onProgress?.({ type: "note", message });
  return new DenseWordVectors(
    new Vocabulary(words, new Float64Array(words.size)),
    matrix,
    new Preprocessor({ normalize: "none", straightenQuotes: false }),
    { kind: "word2vec", options: {}, training: {}, datasheet: {} },
  );
}

const FRACTION = /^[+-]?\d*\.\d+(e[+-]?\d+)?$/i;

/** A bare matrix, as NumPy saves it, would lose its first column to the words. Whole numbers may be a graph's nodes. */
function areFractions(words: StringTable): boolean {
  for (let id = 0; id < words.size; id++) if (!FRACTION.test(words.at(id))) return false;
  return words.size > 1;
}
