import Papa from "papaparse";
import { DataError, LimitError } from "../../errors";
import { linesOf, MAX_LINE_LENGTH } from "../readers/text-chunks";

export interface TextRow {
  readonly line: number;
  readonly cells: readonly string[];
}

/** The rule under a Markdown table's header is as blank as a row of spaces. */
const isFilled = (row: TextRow) => row.cells.some((cell) => !/^\s*(:?-{3,}:?\s*)?$/.test(cell));

/** Parses whole lines into rows. `rest` is a last row whose quoted cell is still open. */
export function parseCells(text: string, delimiter: string, quoted: boolean) {
  // Papa's fast mode takes quotes as text. It is not the faster one.
  const parser = new Papa.Parser({ delimiter, newline: "\n", fastMode: !quoted });
  const { data, errors, meta } = parser.parse(text, 0, true) as Papa.ParseResult<string[]>;
  return { rows: data, badRow: errors.at(0)?.row, rest: text.slice(meta.cursor) };
}

/** Turns a delimited file, a chunk of lines at a time, into numbered rows without the blank ones. */
export class CellParser {
  private line = 1;
  private open = "";
  private quoted = true;

  constructor(
    private readonly name: string,
    private readonly delimiter: string,
  ) {}

  parse(chunk: string): TextRow[] {
    const text = this.open + chunk;
    let parsed = parseCells(text, this.delimiter, this.quoted);
    if (this.quoted && this.quotesAreText(text, parsed)) {
      this.quoted = false;
      parsed = parseCells(text, this.delimiter, false);
    }
    const firstLine = this.line;
    const hasQuotes = this.quoted && text.includes('"');
    const rows = parsed.rows.slice(0, parsed.badRow).map((cells) => {
      const row = { line: this.line++, cells };
      if (hasQuotes)
        for (const cell of cells) if (cell.includes("\n")) this.line += cell.split("\n").length - 1;
      return row;
    });
    if (parsed.badRow !== undefined) throw this.badQuote();
    this.open = parsed.rest;
    if (this.open.length > MAX_LINE_LENGTH) {
      throw new LimitError(
        `${this.name}, line ${this.line}: a quoted cell runs past ${MAX_LINE_LENGTH} characters`,
      );
    }
    // In a table of one column, "" is an empty text and no blank line.
    const lines = text.includes('""') && /^""$/m.test(text) ? linesOf(text) : [];
    return rows.filter((row) => isFilled(row) || lines[row.line - firstLine] === '""');
  }

  end(): void {
    if (this.open !== "") throw this.badQuote();
  }

  /**
   * Spreadsheets quote cells in tab-separated files, and most programs do not. Quotes are text
   * when reading them as quoting fails or joins lines, although each line is a full row.
   */
  private quotesAreText(text: string, { rows, badRow }: ReturnType<typeof parseCells>): boolean {
    if (this.delimiter !== "\t" || !text.includes('"')) return false;
    const lines = linesOf(text);
    if (badRow === undefined && rows.length === lines.length) return false;
    const widths = lines.filter((line) => line.trim() !== "").map((line) => line.split("\t").length);
    // Titles above the table have no tab.
    const fromTable = widths.slice(this.line === 1 ? widths.findIndex((width) => width > 1) : 0);
    return fromTable.every((width) => width > 1 && width === fromTable[0]);
  }

  private badQuote(): DataError {
    return new DataError(
      `${this.name}, line ${this.line}: a quoted cell is not closed properly; write a quote inside one as ""`,
    );
  }
}
