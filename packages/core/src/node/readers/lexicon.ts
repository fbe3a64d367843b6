import { basename } from "node:path";
import { DataError, messageOf, quote } from "../../errors";
import { displayName } from "../files/input";
import { CellParser, type TextRow } from "../tables/cell-parser";
import { findDelimiter } from "../tables/delimiter";
import { readWholeText } from "./whole-text";

const ENTRY_HEADER = /^(words?|terms?|phrases?|entry|entries|names?|tokens?|text|keywords?)$/i;
const CATEGORY_HEADER = /^(category|categories|label|class|type|tag|sentiment|polarity|emotion)$/i;
const COMMENT = /^(;|#)(\1|\s|$)/;
const START_LENGTH = 2 ** 16;

type Entry = readonly [phrase: string, category: string];

/**
 * Reads word lists into one lexicon: its phrases by category. A file is a list, which is one category
 * named after it; a table of entries and their categories; or a JSON object of lists.
 */
export async function readLexicon(
  paths: string | readonly string[],
  options: { encoding?: string } = {},
): Promise<Record<string, string[]>> {
  // Categories that differ only by case or Unicode form are one, spelled as they were first.
  const categories = new Map<string, [string, string[]]>();
  for (const path of [paths].flat()) {
    const entries = parseLexicon(await readWholeText(path, options), path);
    if (entries.length === 0) throw new DataError(`${displayName(path)} has no entries`);
    for (const [phrase, name] of entries) {
      const key = name.normalize("NFKC").toLowerCase();
      const category = categories.get(key) ?? [name, []];
      categories.set(key, category);
      category[1].push(phrase);
    }
  }
  return Object.fromEntries(categories.values());
}

function parseLexicon(text: string, path: string): Entry[] {
  const name = displayName(path);
  const [, stem, extension] = /^(.*?)(?:\.(\w+))?(?:\.gz)?$/is.exec(basename(path)) ?? [];
  if (/^json$/i.test(extension)) return parseJson(text, name, stem);
  // Excel reads a first line of `sep=;` as the delimiter's name.
  const lines = text.split("\n").map((line) => (COMMENT.test(line) || /^sep=.$/.test(line) ? "" : line));
  const body = `${lines.join("\n")}\n`;
  const isCsv = /^csv$/i.test(extension);
  if (!isCsv && !lines.some((line) => line.trim().includes("\t")))
    return lines.flatMap((line) => (line.trim() === "" ? [] : [[line.trim(), stem] as const]));
  const parser = new CellParser(name, isCsv ? findDelimiter(body.slice(0, START_LENGTH), ",") : "\t");
  const rows = parser
    .parse(body)
    .map(({ line, cells }) => ({ line, cells: cells.map((cell) => cell.trim()) }));
  parser.end();
  return parseTable(rows, name, stem);
}

function parseTable(rows: TextRow[], name: string, stem: string): Entry[] {
  const columnOf = ({ cells }: TextRow, header: RegExp) => cells.findIndex((cell) => header.test(cell));
  const filled = ({ cells }: TextRow) => cells.filter((cell) => cell !== "");
  const first = rows.findIndex((row) => filled(row).length > 1);
  if (first < 0) {
    const body = rows.length > 0 && columnOf(rows[0], ENTRY_HEADER) >= 0 ? rows.slice(1) : rows;
    return body.map((row) => [filled(row)[0], stem]);
  }
  const named = [columnOf(rows[first], ENTRY_HEADER), columnOf(rows[first], CATEGORY_HEADER)];
  const hasHeader = !named.includes(-1);
  // Rows above a header are titles.
  return rows.slice(hasHeader ? first + 1 : 0).map((row) => {
    const [phrase, category, extra] = hasHeader ? named.map((column) => row.cells[column]) : filled(row);
    if (phrase && category && extra === undefined) return [phrase, category];
    throw new DataError(
      `${name}, line ${row.line}: expected an entry and its category, not ${quote(filled(row).join(", "))}; with more columns, head those two "entry" and "category"`,
    );
  });
}

function parseJson(text: string, name: string, stem: string): Entry[] {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw new DataError(`${name} is not valid JSON: ${messageOf(error).replace(/\s+/g, " ")}`);
  }
  const lists = Array.isArray(parsed) ? [[stem, parsed] as const] : Object.entries(parsed ?? {});
  return lists.flatMap(([category, list]): Entry[] => {
    if (Array.isArray(list) && list.every((phrase) => typeof phrase === "string"))
      return list.map((phrase) => [phrase, category]);
    throw new DataError(`${name}: the category ${quote(category)} must be a list of strings`);
  });
}
