import { DataError, OptionError } from "../../errors";
import type { ReaderSettings } from "../readers/options";
import { peek } from "../peek";
import { CellParser, type TextRow } from "./cell-parser";
import { commonest, findDelimiter } from "./delimiter";
import { filledWidth, findHeader, sameCells } from "./header";
import { holdsSample, SAMPLE_ROWS, type Table } from "./table";

const DETECTION_LENGTH = 2 ** 15;

/** A first line that tells Excel the delimiter. */
const DELIMITER_LINE = /^"?sep=([^"\n])"?\1*\n/i;

/** Opens CSV, TSV and their like. `start` is the first of the text that `chunks` gives in whole lines. */
export async function openDelimitedTable(
  name: string,
  start: string,
  chunks: AsyncIterable<string>,
  settings: ReaderSettings,
): Promise<Table> {
  const delimiter = delimiterOf(name, start, settings);
  const parser = new CellParser(name, delimiter);
  async function* parsed() {
    for await (const chunk of chunks) yield parser.parse(chunk);
    parser.end();
  }
  const { head, complete, all } = await peek(parsed(), holdsSample);
  const firstRows = head
    .flat()
    .filter((row) => row.line > 1 || !DELIMITER_LINE.test(start))
    .slice(0, SAMPLE_ROWS);
  if (firstRows.length === 0) throw new DataError(`${name} has only empty rows`);
  const { start: first, hasHeader } = findHeader(firstRows, settings);
  const header = hasHeader ? firstRows[first] : undefined;
  const firstLine = firstRows[first].line;
  if (hasHeader === undefined) {
    const single = firstRows[first].cells.length === 1 ? " has one column" : "";
    throw new DataError(
      `${name}${single}: cannot tell whether line ${firstLine} is a header or data; set \`header\` to yes or no`,
    );
  }
  if (first > 0)
    settings.note(`${name}: the table starts on line ${firstLine}; what stands above was taken as a title`);

  const isRecord = (row: TextRow) => row.line >= firstLine && !(header && sameCells(header, row));
  const sample = firstRows.filter(isRecord);
  if (sample.length === 0) throw new DataError(`${name} has a header but no rows`);
  const width = header?.cells.length ?? commonest(sample.map((row) => row.cells.length)).value;
  const columns = Array.from(
    { length: width },
    (_, column) => header?.cells[column].trim() || String(column + 1),
  );
  const where = (line: number) => `${name}, line ${line}`;

  async function* batches() {
    for await (const rows of all) {
      yield rows.filter((row) => {
        if (!isRecord(row)) {
          if (row.line > firstLine) settings.note(`${where(row.line)}: skipped a repeat of the header`);
          return false;
        }
        if (row.cells.length <= width || filledWidth(row) <= width) return true;
        throw new DataError(
          `${where(row.line)}: ${row.cells.length} cells in a table of ${width} columns; put quotes around text that holds the delimiter`,
        );
      });
    }
  }
  return {
    name,
    format: "delimited",
    header,
    delimiter,
    columns,
    sample,
    sampleIsWhole: complete,
    batches: batches(),
    where,
  };
}

function delimiterOf(name: string, start: string, { delimiter }: ReaderSettings): string {
  if (delimiter === "tab" || delimiter === "\\t") return "\t";
  if (delimiter === undefined) {
    const declared = DELIMITER_LINE.exec(start);
    if (declared) return declared[1];
    const lines = start.slice(0, start.indexOf("\n", DETECTION_LENGTH) + 1 || undefined);
    return findDelimiter(lines, /\.tsv(\.gz)?$/i.test(name) ? "\t" : ",");
  }
  if (!/^[^"\r\n]+$/.test(delimiter))
    throw new OptionError("`delimiter` cannot be empty, a quote or a line end");
  return delimiter;
}
