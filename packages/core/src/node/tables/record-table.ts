import { DataError, messageOf } from "../../errors";
import { peek } from "../peek";
import { linesOf } from "../readers/text-chunks";
import { joinChunks } from "../readers/whole-text";
import { nameKey } from "./column-names";
import { frameRecords } from "./data-frame";
import { arrayEntries, type Entry } from "./json-array";
import { holdsSample, SAMPLE_ROWS, type Table } from "./table";

const LABEL_PREFIX = "__label__";
const LABEL_WORD = new RegExp(`(?<!\\S)${LABEL_PREFIX}\\S+`, "g");

/** The text of a line in fastText's format. */
export const withoutLabelWords = (line: string) =>
  line.includes(LABEL_PREFIX) ? line.replace(LABEL_WORD, "").trim() : line;

/** Opens JSON Lines. */
export function openJsonLines(name: string, chunks: AsyncIterable<string>): Promise<Table> {
  return openRecords(
    name,
    "json-lines",
    recordPerLine(name, chunks, (text) => JSON.parse(text) as unknown),
  );
}

/** Opens fastText's format: a line of text with a `__label__name` among its words for each label. */
export function openFastText(name: string, chunks: AsyncIterable<string>): Promise<Table> {
  const parse = (line: string) => ({
    text: withoutLabelWords(line),
    label: line.match(LABEL_WORD)?.map((word) => word.slice(LABEL_PREFIX.length)) ?? "",
  });
  return openRecords(name, "fasttext", recordPerLine(name, chunks, parse));
}

/** Opens a JSON array of objects. */
export function openJsonArray(...[name, ...rest]: Parameters<typeof arrayEntries>): Promise<Table> {
  return openRecords(name, "json", arrayEntries(name, ...rest));
}

/** Opens a file that is one JSON object. Its columns may come one after another, so it is read whole. */
export function openJsonObject(name: string, chunks: AsyncIterable<string>): Promise<Table> {
  async function* entries() {
    const whole = await joinChunks(chunks, name);
    try {
      JSON.parse(whole);
    } catch (error) {
      throw new DataError(`${name} is not valid JSON (${messageOf(error).split("\n")[0]})`);
    }
    const sources = frameRecords(name, whole);
    for (let first = 0; first < sources.length; first += SAMPLE_ROWS) {
      yield sources
        .slice(first, first + SAMPLE_ROWS)
        .map((source, index) => ({ line: first + index + 1, record: JSON.parse(source) as unknown, source }));
    }
  }
  return openRecords(name, "json", entries());
}

export async function* recordPerLine(
  name: string,
  chunks: AsyncIterable<string>,
  parse: (line: string) => unknown,
) {
  let line = 0;
  for await (const chunk of chunks) {
    const entries: Entry[] = [];
    for (const text of linesOf(chunk)) {
      line++;
      try {
        if (text.trim() !== "") entries.push({ line, record: parse(text) });
      } catch (error) {
        throw new DataError(`${name}, line ${line}: ${messageOf(error)}`);
      }
    }
    yield entries;
  }
}

/** Makes a table of objects. Its columns are the keys of the first of them. */
async function openRecords(
  name: string,
  format: Table["format"],
  entries: AsyncGenerator<Entry[]>,
): Promise<Table> {
  const where = (line: number) => `${name}, ${format === "json" ? "record" : "line"} ${line}`;
  const fieldsOf = ({ line, record }: Entry) => {
    if (typeof record === "object" && record !== null) {
      // The items of an array are numbered from 1, like the columns of a table without a header.
      return (
        Array.isArray(record) ? Object.fromEntries(record.map((item, index) => [index + 1, item])) : record
      ) as Record<string, unknown>;
    }
    throw new DataError(`${where(line)}: expected an object such as {"text": "...", "label": "..."}`);
  };
  const { head, complete, all } = await peek(entries, holdsSample);
  const firstEntries = head.flat().slice(0, SAMPLE_ROWS);
  if (firstEntries.length === 0)
    throw new DataError(`${name} holds no records; expected an array of objects, or an object on each line`);
  const keys = new Set(firstEntries.flatMap((entry) => Object.keys(fieldsOf(entry))));
  const columns = [...new Map([...keys].map((key) => [nameKey(key), key])).values()];
  const toRow = (entry: Entry) => {
    const fields = fieldsOf(entry);
    const keyFor = (column: string) =>
      Object.hasOwn(fields, column)
        ? column
        : Object.keys(fields).find((key) => nameKey(key) === nameKey(column));
    return {
      line: entry.line,
      source: entry.source,
      cells: columns.map(keyFor).map((key) => (key === undefined ? undefined : fields[key])),
    };
  };
  async function* batches() {
    for await (const batch of all) yield batch.map(toRow);
  }
  return {
    name,
    format,
    columns,
    sample: firstEntries.map(toRow),
    sampleIsWhole: complete,
    batches: batches(),
    where,
  };
}
