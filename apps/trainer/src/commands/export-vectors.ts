import { vectorImportOptions } from "@woodchuck/classic";
import { loadWordVectors } from "@woodchuck/classic/node";
import { type Controls, OptionError, pickOptions, type WordVectors } from "@woodchuck/core";
import { isModelFile } from "@woodchuck/core/node";
import { openWordVectors } from "../models";

/** The vectors at `path`, or with `vocabSize` the first of them. */
export async function vectorsToExport(path: string, flags: object, controls: Controls): Promise<WordVectors> {
  const { vocabSize } = pickOptions(vectorImportOptions, flags);
  if (vocabSize === undefined) return openWordVectors(path, controls);
  if (await isModelFile(path))
    throw new OptionError(
      `\`vocabSize\` is for a word2vec, GloVe or .vec file, and ${path} is a Woodchuck model`,
    );
  return loadWordVectors(path, { vocabSize, ...controls });
}
