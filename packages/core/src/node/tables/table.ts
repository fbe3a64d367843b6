export interface Row {
  /** The line on which the row starts; in a JSON array, its position from 1. */
  readonly line: number;
  readonly cells: readonly unknown[];
  /** An item of a JSON array as JSON, if the reader was asked for its source. */
  readonly source?: string;
}

/** A file of records, whatever its format. */
export interface Table {
  /** The file's name, for messages. */
  readonly name: string;
  readonly format: "delimited" | "json" | "json-lines" | "fasttext";
  /** The row that names the columns, if the file is delimited text and has one. */
  readonly header?: Row;
  /** What parts the cells, if the file is delimited text. */
  readonly delimiter?: string;
  /** The columns' names; without a header, their numbers. */
  readonly columns: readonly string[];
  /** The first rows, from which columns are recognised. */
  readonly sample: readonly Row[];
  readonly sampleIsWhole: boolean;
  /** All rows that are not blank, in batches. */
  readonly batches: AsyncIterable<readonly Row[]>;
  /** Names a row's place, such as `tickets.csv, line 7`. */
  where(line: number): string;
}

export const SAMPLE_ROWS = 1000;

/** For `peek`: whether batches of rows make a sample. */
export const holdsSample = (batches: readonly (readonly unknown[])[]) =>
  batches.reduce((rows, batch) => rows + batch.length, 0) >= SAMPLE_ROWS;
