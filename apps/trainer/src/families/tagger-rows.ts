import { type Controls, option, OptionError, pickOptions } from "@woodchuck/core";
import { previewText, textReaderOptions } from "@woodchuck/core/node";
import type { LatticeTagger } from "@woodchuck/tagging";
import { openRows, rowFormatOf, taggedReaderOptions } from "@woodchuck/tagging/node";
import { taggedColumnsOf } from "../models";
import { print, safeOnTerminal, write } from "../terminal/output";
import type { PredictFlags } from "./family";
import { taggingJson } from "./tagger";

export const taggerPredictOptions = {
  format: {
    ...option.choice(
      "text",
      ["text", "tokens", "columns", "conllu"],
      "raw text, words with spaces between, a word on each row, or CoNLL-U (default: found in the file)",
    ),
    fallback: undefined as "text" | "tokens" | "columns" | "conllu" | undefined,
  },
  wordColumn: taggedReaderOptions.wordColumn,
  tagColumn: option.text("the column of CoNLL-U to fill in (default: the one that the model learned)"),
  featureColumns: option.names("the further columns that the model reads (default: as in training)"),
};

/** Tags a file that has a word on each row. A file of texts is only opened, and its bytes are handed back. */
export async function predictRows(
  model: LatticeTagger,
  path: string,
  flags: PredictFlags,
  controls: Controls,
): Promise<AsyncIterable<Uint8Array> | undefined> {
  const { format: given, ...columns } = pickOptions(taggerPredictOptions, flags);
  const { textColumn, ...reading } = pickOptions(textReaderOptions, flags);
  const preview = await previewText(path, reading, true);
  const namesColumns = columns.wordColumn !== undefined || columns.featureColumns !== undefined;
  const found = () => rowFormatOf(model, path, preview) ?? (namesColumns ? "columns" : "text");
  const format = given ?? (textColumn === undefined ? found() : "text");
  if (format === "text" || format === "tokens") {
    if (model.columnCount === 0) return preview.bytes;
    throw new OptionError(
      "the model was trained with `featureColumns`, which raw text lacks; give it a word on each row with those columns, or train it without them",
    );
  }
  const preferredColumns = taggedColumnsOf(model);
  const rows = openRows(model, path, preview, {
    ...reading,
    ...columns,
    format,
    preferredColumns,
    ...controls,
  });
  if (flags.json)
    for await (const sentences of rows.sentences())
      await print(sentences.map(({ words, columns }) => taggingJson(model.tag({ words, columns }))));
  else for await (const text of rows.withTags()) await write(safeOnTerminal(text));
  return undefined;
}
