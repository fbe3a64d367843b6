import { displayName } from "../files/input";
import { arrayEntries } from "../tables/json-array";
import { recordPerLine } from "../tables/record-table";
import { readText, type TextOptions, wholeLines } from "./text-chunks";

/** Streams the values of a JSON file as they are, nested or not, each with its place for messages. */
export async function* readJsonRecords(
  path: string,
  layout: "lines" | "array" | "value",
  options: TextOptions = {},
): AsyncGenerator<{ record: unknown; where: string }[]> {
  const name = displayName(path);
  const text = readText(path, options);
  async function* inBrackets() {
    yield "[";
    yield* text;
    yield "]";
  }
  const batches =
    layout === "lines"
      ? recordPerLine(name, wholeLines(text, path), (line) => JSON.parse(line) as unknown)
      : arrayEntries(name, layout === "array" ? text : inBrackets(), { wrapped: false, keepSource: false });
  const unit = layout === "lines" ? "line" : "record";
  for await (const entries of batches)
    yield entries.map(({ record, line }) => ({ record, where: `${name}, ${unit} ${line}` }));
}
