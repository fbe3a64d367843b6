import { DataError, type Given, OptionError, pickOptions } from "@woodchuck/core";
import {
  conlluReaderOptions,
  displayName,
  isConlluFile,
  isTable,
  listFiles,
  readConllu,
  readCorpus,
  readTexts,
  readWholeText,
  type TextReaderOptions,
  textReaderOptions,
} from "@woodchuck/core/node";
import { contextOptions } from "../options";
import type { CooccurrenceData } from "../pipeline";

/** Options of `readForContext`. */
export const contextReaderOptions = /* @__PURE__ */ (() => ({ ...contextOptions, ...textReaderOptions }))();

/** Streams files as the trainers that count co-occurrences need them for this `context`. */
export function readForContext(
  paths: string | readonly string[],
  { context, ...options }: TextReaderOptions & Given<typeof contextOptions> = {},
): CooccurrenceData {
  const { onProgress, signal } = options;
  const all = [paths].flat();
  if (context === "dependency")
    return readConllu(all, { ...pickOptions(conlluReaderOptions, options), onProgress, signal });
  return withoutTreebanks(all, (context === "document" ? readDocumentTexts : readCorpus)(all, options));
}

/** Whoever gives a treebank most likely wants its relations, and has left out `context`. */
async function* withoutTreebanks(paths: string[], texts: AsyncIterable<string>): AsyncGenerator<string> {
  const treebank = (await listFiles(paths)).find(isConlluFile);
  if (treebank) throw new OptionError(`${treebank} is CoNLL-U, which goes with \`context\` dependency`);
  yield* texts;
}

/** A document is a row of a table, a text file within a folder, or a line of a text file that is named itself. */
async function* readDocumentTexts(
  paths: readonly string[],
  options: TextReaderOptions,
): AsyncGenerator<string> {
  const units = new Set<string>();
  for (const path of paths) {
    let empty = true;
    for (const file of await listFiles([path])) {
      const unit = isTable(file, options) ? "row" : file === path ? "line" : "file";
      if (!units.has(unit))
        options.onProgress?.({ type: "note", message: `${displayName(path)}: each ${unit} is a document` });
      units.add(unit);
      for await (const texts of unit === "file"
        ? [[await readWholeText(file, options)]]
        : readTexts(file, options)) {
        empty &&= texts.every((text) => text.trim() === "");
        yield* texts;
      }
    }
    if (empty) throw new DataError(`${displayName(path)} is empty`);
  }
}
