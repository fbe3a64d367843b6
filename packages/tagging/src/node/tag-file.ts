import { DataError, OptionError, type Sentence, type SpanScheme, type Tagger } from "@woodchuck/core";
import { displayName, extensionOf, type Preview, previewText, readPlainLines } from "@woodchuck/core/node";
import { convertTags, parseTag } from "../spans/schemes";
import { cellsOf, dialectOf } from "./readers/cells";
import { filled, formatOf, shareOf } from "./readers/format";
import { headsSheet, layoutOf } from "./readers/layout";
import { readerSettings, settingsFor, type TaggedReaderOptions } from "./readers/options";
import { readFile } from "./readers/read-tagged";
import { RowParser, type RowSentence } from "./readers/rows";
import { rewriteRows } from "./rewrite-rows";

const ROW_EXTENSIONS = [".conll", ".iob", ".iob2", ".bio"];
const SENTENCE_END = /\p{L}[.!?]\s*$/u;

/** Whether a file that is to be tagged has a word on each row, and not raw text. */
export function rowFormatOf(
  model: Tagger,
  path: string,
  { lines }: Preview,
): "conllu" | "columns" | undefined {
  const format = formatOf(path, lines);
  if (format === "conllu") return format;
  if (format !== "columns") return undefined;
  if (ROW_EXTENSIONS.includes(extensionOf(path))) return format;
  const sample = filled(lines.slice(0, 500)).filter((line) => !line.startsWith("#"));
  const dialect = dialectOf(sample);
  const rows = sample.map((line) => cellsOf(line, dialect)).filter(({ length }) => length > 0);
  const width = rows.at(-1)?.length ?? 0;
  const isSheet = headsSheet(rows.at(0) ?? [], dialect);
  if (!isSheet && shareOf(rows, ({ length }) => length === width) < 0.9) return undefined;
  if (model.columnCount > 0) {
    // Lines of prose can have the same number of words by chance.
    const isProse = shareOf(sample, (line) => SENTENCE_END.test(line)) > 0.3;
    return rows.length > 1 && width > model.columnCount && !isProse ? format : undefined;
  }
  // Words alone are told from short texts by the blank lines between their sentences.
  if (width === 1)
    return /\S\n\S+\n\s*\n\S/.test(lines.slice(0, 500).join("\n")) && dialect.delimiter === " "
      ? format
      : undefined;
  const tags = new Set(model.tags);
  const isWord = (cell: string) => !cell.includes(" ");
  const holdsTags = (column: number) => shareOf(rows, (row) => tags.has(row[column])) > 0.6;
  const looksTagged = rows[0].some((_, column) => column > 0 && holdsTags(column));
  return looksTagged && shareOf(rows, (row) => isWord(row[0]) || isWord(row[1] ?? "")) > 0.9
    ? format
    : undefined;
}

/** A file of rows that is opened for tagging. It can be read once, in either way. */
export interface OpenRows {
  sentences(): AsyncGenerator<Sentence[]>;
  /** The file with tags: in CoNLL-U in the tag column, and elsewhere in a new last column. */
  withTags(): AsyncGenerator<string>;
}

const UPOS = /^(?:ADJ|ADP|ADV|AUX|[CS]CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SYM|VERB|X|_)$/;

/** The column of CoNLL-U where a model's tags belong, if its training did not say. */
function conlluColumnOf({ scheme, tags }: Tagger): string {
  if (scheme) return "misc";
  if (tags.every((tag) => UPOS.test(tag))) return "upos";
  return tags.every((tag) => tag === "_" || tag.includes("=")) ? "feats" : "xpos";
}

export function openRows(
  model: Tagger,
  path: string,
  { lines, bytes }: Preview,
  options: TaggedReaderOptions & { format: "conllu" | "columns" },
): OpenRows {
  const name = displayName(path);
  const settings = settingsFor(options.format, readerSettings(options));
  const conllu = options.format === "conllu";
  const tagColumn = conllu ? (settings.tagColumn ?? conlluColumnOf(model)) : undefined;
  const layout = layoutOf(name, lines, conllu, { ...settings, tagColumn }, false);
  if (layout.features.length !== model.columnCount)
    throw new OptionError(
      `\`featureColumns\` must name the ${model.columnCount} that the model reads in ${name}`,
    );
  const intoMisc =
    model.scheme && layout.names[layout.tag ?? -1] === "misc" && settings.tagColumn === undefined;
  const tagsOf = (sentence: RowSentence) =>
    intoMisc
      ? model.bestTags(sentence).map((tag, at) => withEntry(sentence.tags[at], tag))
      : model.bestTags(sentence);
  const batches = readPlainLines(path, { ...settings, bytes });
  return {
    withTags: () => rewriteRows(name, batches, layout, tagsOf),
    async *sentences() {
      const parser = new RowParser(name, layout);
      for await (const batch of batches) yield parser.read(batch);
      yield parser.end();
    },
  };
}

/** CoNLL-U has no column for spans, so a tag joins what MISC holds. */
const withEntry = (misc: string, tag: string) =>
  [...misc.split("|").filter((entry) => entry !== "_" && !entry.startsWith("NER=")), `NER=${tag}`].join("|");

/** Streams a file with its span tags in another scheme. Rows keep their other cells; other formats become rows. */
export async function* convertTagFile(
  path: string,
  scheme: SpanScheme,
  options: TaggedReaderOptions = {},
  asJson = false,
): AsyncGenerator<string> {
  const name = displayName(path);
  const settings = readerSettings(options);
  const preview = await previewText(path, settings);
  if (filled(preview.lines).length === 0) throw new DataError(`${name} is empty`);
  const format = settings.format === "auto" ? formatOf(path, preview.lines) : settings.format;
  if (asJson || format === "json" || format === "slash") {
    const written = (words: readonly string[], tags: readonly string[]) =>
      asJson
        ? JSON.stringify({ words, tags })
        : words.map((word, at) => `${word.replace(/[\t\n\r]/g, " ")}\t${tags[at]}\n`).join("");
    for await (const sentences of readFile(path, preview, settings))
      yield sentences.map(({ words, tags }) => `${written(words, convertTags(tags, scheme))}\n`).join("");
    return;
  }
  const layout = layoutOf(name, preview.lines, format === "conllu", settings);
  yield* rewriteRows(
    name,
    readPlainLines(path, { ...settings, bytes: preview.bytes }),
    layout,
    ({ tags, lines }) => {
      try {
        return convertTags(tags, scheme);
      } catch (error) {
        const line = lines[tags.findIndex((tag) => !parseTag(tag))];
        throw error instanceof DataError ? new DataError(`${name}, line ${line}: ${error.message}`) : error;
      }
    },
  );
}
