import {
  allFinite,
  type Controls,
  DataError,
  decodeUtf8,
  LimitError,
  quote,
  type Source,
  StringTable,
  Vocabulary,
  withRoom,
} from "@woodchuck/core";
import { Preprocessor } from "@woodchuck/text";
import { DenseWordVectors } from "./dense-word-vectors";

const MAX_DIM = 2 ** 16;
const MAX_NUMBERS = 2 ** 31;
const MAX_ROW_BYTES = 2 ** 22;
const NEWLINE = 0x0a;
const SPACE = 0x20;

/** Reads word2vec's binary or text format, or GloVe's, which is the text one without its first line. */
export async function importWord2vec(
  file: Uint8Array | Source<Uint8Array>,
  { onProgress, signal }: Controls = {},
): Promise<DenseWordVectors> {
  const reader = new Word2vecReader();
  for await (const chunk of file instanceof Uint8Array ? [file] : file) {
    signal?.throwIfAborted();
    reader.push(chunk);
  }
  const { words, matrix, repeats } = reader.finish();
  if (repeats > 0)
    onProgress?.({
      type: "note",
      message: `${repeats} rows repeat a word; the first vector of each word was kept`,
    });
  const vocabulary = new Vocabulary(words, new Float64Array(words.size));
  const provenance = { kind: "word2vec", options: {}, training: {}, datasheet: {} };
  return new DenseWordVectors(
    vocabulary,
    matrix,
    new Preprocessor({ normalize: "none", straightenQuotes: false }),
    provenance,
  );
}

const fieldsOf = (line: Uint8Array) =>
  decodeUtf8(line)
    .replace(/^[ \t]+|(?<![ \t\r])[ \t\r]+$/g, "")
    .split(/[ \t]+/);

class Word2vecReader {
  private readonly words = new StringTable();
  private matrix = new Float32Array(0);
  private dim = 0;
  private declaredRows: number | undefined;
  private binary: boolean | undefined;
  private rows = 0;
  private pending: Uint8Array = new Uint8Array(0);

  push(chunk: Uint8Array, isLast = false): void {
    const bytes = new Uint8Array(this.pending.length + chunk.length);
    bytes.set(this.pending);
    bytes.set(chunk, this.pending.length);
    let at = 0;
    for (let next = 0; next >= 0; next = this.readRow(bytes, at, isLast)) at = next;
    this.pending = bytes.subarray(at);
    if (this.pending.length > MAX_ROW_BYTES) throw this.fault("is too long for a row of vectors");
  }

  finish() {
    this.push(Uint8Array.of(NEWLINE), true);
    if (this.pending.length > 0) throw this.fault("is cut short");
    if (this.rows === 0) throw new DataError("the file holds no vectors");
    if (this.rows !== (this.declaredRows ?? this.rows)) {
      throw new DataError(
        `the first line promises ${this.declaredRows} vectors, but the file has ${this.rows}`,
      );
    }
    const matrix = this.matrix.subarray(0, this.words.size * this.dim);
    return { words: this.words, matrix, repeats: this.rows - this.words.size };
  }

  /** Reads the row at `at`. Returns where the next starts, or −1 if this one has not all arrived. */
  private readRow(bytes: Uint8Array, at: number, isLast: boolean): number {
    if (bytes[at] === NEWLINE) return at + 1;
    if (this.dim > 0) this.binary ??= this.isBinaryRow(bytes, at, isLast);
    if (this.binary) return this.readBinaryRow(bytes, at, isLast);
    const end = bytes.indexOf(NEWLINE, at);
    if (end < 0 || (this.dim > 0 && this.binary === undefined)) return -1;
    const fields = fieldsOf(bytes.subarray(at, end));
    if (fields.join("") === "") return end + 1;
    if (this.dim === 0) this.readFirstLine(fields);
    else this.readTextRow(fields);
    return end + 1;
  }

  private readFirstLine([first, ...rest]: string[]): void {
    const word = first.replace(/^\ufeff/, "");
    const isHeader = rest.length === 1 && /^\d+ \d+$/.test(`${word} ${rest[0]}`);
    this.dim = isHeader ? Number(rest[0]) : rest.length;
    if (this.dim === 0 || rest.some((field) => Number.isNaN(Number(field)))) {
      throw new DataError("this is not a model, nor a word2vec or GloVe file");
    }
    if (isHeader) this.declaredRows = Number(word);
    if (this.dim > MAX_DIM || (this.declaredRows ?? 0) * this.dim > MAX_NUMBERS) {
      throw new LimitError(`vectors may have ${MAX_DIM} dimensions, and ${MAX_NUMBERS} numbers in all`);
    }
    // The system commits pages only as rows fill them, so a false promise costs nothing.
    this.matrix = new Float32Array((this.declaredRows ?? 0) * this.dim);
    if (isHeader) return;
    this.binary = false;
    this.readTextRow([word, ...rest]);
  }

  /** A text row has only the characters of numbers after its word, and enough of them before the line ends. */
  private isBinaryRow(bytes: Uint8Array, at: number, isLast: boolean): boolean | undefined {
    const end = bytes.indexOf(NEWLINE, at);
    if (!isLast && (end < 0 || bytes.length - at < 4 * this.dim + 1024)) return undefined;
    const [, ...numbers] = fieldsOf(bytes.subarray(at, end));
    const length = numbers.join("").length;
    return (
      length < Math.min(this.dim, 8) || !numbers.every((field) => /^([\d.e+-]+|nan|-?inf)$/i.test(field))
    );
  }

  private readBinaryRow(bytes: Uint8Array, at: number, isLast: boolean): number {
    const space = bytes.indexOf(SPACE, at);
    const end = space + 1 + 4 * this.dim;
    // The last byte of all is the line end that `finish` adds, and no part of a number.
    if (space < 0 || end > bytes.length - Number(isLast)) return -1;
    this.add(decodeUtf8(bytes.subarray(at, space)), new Float32Array(bytes.slice(space + 1, end).buffer));
    return end;
  }

  private readTextRow(fields: string[]): void {
    // Some GloVe files have words with spaces in them, so the numbers are counted from the end.
    const wordFields = fields.splice(0, Math.max(1, fields.length - this.dim));
    if (fields.length < this.dim || (wordFields.length > 1 && !Number.isNaN(Number(wordFields.at(-1))))) {
      throw this.fault(`has ${wordFields.length + fields.length - 1} numbers, not ${this.dim}`);
    }
    this.add(wordFields.join(" "), new Float32Array(fields.map(Number)));
  }

  private add(word: string, vector: Float32Array): void {
    if (!allFinite(vector)) throw this.fault(`(${quote(word)}) has a value that is not a finite number`);
    this.rows++;
    const id = this.words.size;
    if (this.words.add(word) !== id) return;
    this.matrix = withRoom(this.matrix, (id + 1) * this.dim);
    this.matrix.set(vector, id * this.dim);
  }

  private fault(what: string): DataError {
    return new DataError(`vector ${this.rows + 1} ${what}`);
  }
}
