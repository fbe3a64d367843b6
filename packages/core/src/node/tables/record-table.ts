import { DataError, messageOf } from "../../errors";
import { linesOf, peek } from "../readers/text-chunks";
import { nameKey } from "./column-names";
import { holdsSample, SAMPLE_ROWS, type Table } from "./table";

interface Entry {
  readonly line: number;
  readonly record: unknown;
}

const LABEL_PREFIX = "__label__";

/** Opens JSON Lines. */
export function openJsonLines(name: string, chunks: AsyncIterable<string>): Promise<Table> {
  return openRecords(
    name,
    "line",
    recordPerLine(name, chunks, (text) => JSON.parse(text) as unknown),
  );
}

/** Opens fastText's format: a line of text with a `__label__name` among its words. */
export function openFastText(name: string, chunks: AsyncIterable<string>): Promise<Table> {
  const labelWord = new RegExp(`(?<!\\S)${LABEL_PREFIX}\\S+`, "g");
  const parse = (line: string) => ({
    text: line.replace(labelWord, "").trim(),
    label: line.match(labelWord)?.map((word) => word.slice(LABEL_PREFIX.length)) ?? "",
  });
  return openRecords(name, "line", recordPerLine(name, chunks, parse));
}

/** Opens a JSON array of objects, which is the whole file or, if `wrapped`, a property of its one object. */
export async function openJson(
  name: string,
  chunks: AsyncIterable<string>,
  wrapped: boolean,
): Promise<Table> {
  const { JSONParser } = await import("@streamparser/json");
  const parser = new JSONParser({ paths: [wrapped ? "$.*.*" : "$.*"], keepStack: false, separator: "" });
  const entries: Entry[] = [];
  let position = 0;
  let arrayName: unknown;
  parser.onValue = ({ value, key, stack }) => {
    if (typeof key !== "number" || (wrapped && typeof value !== "object")) return;
    arrayName ??= stack.at(-1)?.key;
    if (arrayName !== stack.at(-1)?.key)
      throw new DataError(`${name} holds several arrays of records; save each to its own file`);
    entries.push({ line: ++position, record: value });
  };
  const feed = (step: () => void) => {
    try {
      step();
    } catch (error) {
      if (error instanceof DataError) throw error;
      throw new DataError(
        `${name}, after record ${position}: not valid JSON (${messageOf(error).split("\n")[0]})`,
      );
    }
    return entries.splice(0);
  };
  async function* batches() {
    for await (const chunk of chunks) yield feed(() => parser.write(chunk));
    yield feed(() => parser.end());
  }
  return openRecords(name, "record", batches());
}

async function* recordPerLine(name: string, chunks: AsyncIterable<string>, parse: (line: string) => unknown) {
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
async function openRecords(name: string, unit: string, entries: AsyncGenerator<Entry[]>): Promise<Table> {
  const where = (line: number) => `${name}, ${unit} ${line}`;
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
      cells: columns.map(keyFor).map((key) => (key === undefined ? undefined : fields[key])),
    };
  };
  async function* batches() {
    for await (const batch of all) yield batch.map(toRow);
  }
  return {
    name,
    columns,
    sample: firstEntries.map(toRow),
    sampleIsWhole: complete,
    batches: batches(),
    where,
  };
}
