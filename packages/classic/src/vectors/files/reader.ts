import { allFinite, DataError, decodeUtf8, LimitError, quote, StringTable, withRoom } from "@woodchuck/core";
import { isBlank, readPlainNumbers } from "./numbers";
import { otherFormat, SIGNATURE_BYTES } from "./other-formats";

const MAX_DIM = 2 ** 16;
const MAX_NUMBERS = 2 ** 31;
const MAX_ROW_BYTES = 2 ** 22;
const NEWLINE = 0x0a;
const SPACE = 0x20;
const NUMBER = /^[+-]?((\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?|nan|inf)$/i;

const fieldsOf = (line: Uint8Array) =>
  decodeUtf8(line)
    .split(/[ \t\r]+/)
    .filter(Boolean);

/** Takes a word2vec or GloVe file a chunk at a time. */
export class VectorFileReader {
  private readonly words = new StringTable();
  private matrix = new Float32Array(0);
  /** The row being read. It is empty until the first line has given its length. */
  private vector = new Float32Array(0);
  private vectorBytes = new Uint8Array(0);
  private declaredRows: number | undefined;
  private binary: boolean | undefined;
  private rows = 0;
  private line = 1;
  private damagedWords = 0;
  /** Its first `pending` bytes are a row that has not all arrived. */
  private buffer = new Uint8Array(0);
  private pending = 0;

  constructor(
    private readonly mostWords: number,
    private readonly fileBytes: number,
  ) {}

  get isFull(): boolean {
    return this.words.size >= this.mostWords;
  }

  push(chunk: Uint8Array, isLast = false): void {
    this.buffer = withRoom(this.buffer, this.pending + chunk.length);
    this.buffer.set(chunk, this.pending);
    const bytes = this.buffer.subarray(0, (this.pending += chunk.length));
    if (this.line === 1) {
      if (bytes.length < SIGNATURE_BYTES && !isLast) return;
      const advice = otherFormat(bytes);
      if (advice) throw new DataError(advice);
    }
    let at = 0;
    while (!this.isFull) {
      const next = this.readRow(bytes, at, isLast);
      if (next < 0) break;
      at = next;
    }
    bytes.copyWithin(0, at);
    this.pending = this.isFull ? 0 : bytes.length - at;
    if (this.pending > MAX_ROW_BYTES) throw this.fault("is too long for a row of vectors");
  }

  finish() {
    this.push(Uint8Array.of(NEWLINE), true);
    const { words, rows, declaredRows = rows, damagedWords } = this;
    if (this.pending > 0) throw this.fault("is cut short");
    if (rows === 0) throw new DataError("the file holds no vectors");
    if (rows !== declaredRows && !this.isFull)
      throw new DataError(`the first line promises ${declaredRows} vectors, but the file has ${rows}`);
    const notes: string[] = [];
    if (damagedWords > 0)
      notes.push(`words that are not valid UTF-8: ${damagedWords}; U+FFFD stands for their faulty bytes`);
    if (rows > words.size)
      notes.push(`rows that repeat a word: ${rows - words.size}; the first vector of each word was kept`);
    return { words, matrix: this.matrix.subarray(0, words.size * this.vector.length), notes };
  }

  /** Reads the row at `at`. Returns where the next starts, or −1 if this one has not all arrived. */
  private readRow(bytes: Uint8Array, at: number, isLast: boolean): number {
    const hasDim = this.vector.length > 0;
    if (hasDim && bytes[at] !== NEWLINE) {
      this.binary ??= this.isBinaryRow(bytes, at, isLast);
      if (this.binary === undefined) return -1;
      if (this.binary) return this.readBinaryRow(bytes, at, isLast);
    }
    const end = bytes.indexOf(NEWLINE, at);
    if (end < 0) return -1;
    if (end > at && hasDim) this.readTextRow(bytes, at, end);
    else if (end > at) this.readFirstLine(bytes.subarray(at, end));
    this.line++;
    return end + 1;
  }

  private readFirstLine(line: Uint8Array): void {
    if (line[0] === 0xef && line[1] === 0xbb && line[2] === 0xbf) line = line.subarray(3);
    const fields = fieldsOf(line);
    if (fields.length === 0) return;
    if (/\r[^\r]/.test(decodeUtf8(line)))
      throw new DataError("its lines end in a bare carriage return; save it with line feeds");
    const isHeader = fields.length === 2 && /^\d+ \d+$/.test(fields.join(" "));
    const dim = isHeader ? Number(fields[1]) : fields.length - 1;
    if (dim === 0 || !fields.slice(1).every((field) => NUMBER.test(field)))
      throw new DataError("this is not a model, nor a word2vec, GloVe or fastText .vec file");
    if (isHeader) this.declaredRows = Number(fields[0]);
    if (dim > MAX_DIM) throw new LimitError(`vectors may have at most ${MAX_DIM} dimensions`);
    this.vector = new Float32Array(dim);
    this.vectorBytes = new Uint8Array(this.vector.buffer);
    // The system commits pages only as rows fill them, so a guess that is too high costs nothing.
    const guess = Math.min(Math.ceil((1.25 * this.fileBytes) / line.length), Math.floor(MAX_NUMBERS / dim));
    this.reserve(Math.min(this.declaredRows ?? guess, this.mostWords));
    if (isHeader) return;
    this.binary = false;
    this.readFields(line);
  }

  /** A text row has only printable characters after its word, and enough of them before the line ends. */
  private isBinaryRow(bytes: Uint8Array, at: number, isLast: boolean): boolean | undefined {
    const dim = this.vector.length;
    const end = bytes.indexOf(NEWLINE, at);
    // Binary rows need not end in a newline, so a whole file may hold none.
    if (!isLast && bytes.length - at < 32 * dim + 1024) return undefined;
    const [word, ...rest] = fieldsOf(bytes.subarray(at, end < 0 ? at + 32 * dim + 1024 : end));
    if (word === undefined) return false;
    const numbers = rest.slice(-dim);
    if (numbers.length === dim && numbers.every((field) => NUMBER.test(field))) return false;
    // A faulty text row is to be reported as one.
    const text = rest.join(" ");
    return text.length < Math.min(dim, 8) || !/^[\w .,+-]+$/.test(text);
  }

  private readBinaryRow(bytes: Uint8Array, at: number, isLast: boolean): number {
    const space = bytes.indexOf(SPACE, at);
    const end = space + 1 + this.vectorBytes.length;
    // The last byte of all is the line end that `finish` adds, and no part of a number.
    if (space < 0 || end > bytes.length - Number(isLast)) return -1;
    this.vectorBytes.set(bytes.subarray(space + 1, end));
    this.add(decodeUtf8(bytes.subarray(at, space)));
    return end;
  }

  private readTextRow(bytes: Uint8Array, at: number, end: number): void {
    let space = at;
    while (space < end && !isBlank(bytes[space])) space++;
    if (readPlainNumbers(bytes, space, end, this.vector)) this.add(decodeUtf8(bytes.subarray(at, space)));
    else this.readFields(bytes.subarray(at, end));
  }

  /** Reads any text row, and names the fault of a bad one. */
  private readFields(line: Uint8Array): void {
    const dim = this.vector.length;
    const fields = fieldsOf(line);
    if (fields.length === 0) return;
    // Some GloVe files have words with spaces in them, so the numbers are counted from the end.
    const wordFields = fields.splice(0, Math.max(1, fields.length - dim));
    if (fields.length < dim || (wordFields.length > 1 && NUMBER.test(wordFields[wordFields.length - 1])))
      throw this.fault(`has ${wordFields.length + fields.length - 1} numbers, not ${dim}`);
    const faulty = fields.find((field) => !NUMBER.test(field));
    if (faulty !== undefined) throw this.fault(`has ${quote(faulty)} in place of a number`);
    this.vector.set(fields.map(Number));
    this.add(wordFields.join(" "));
  }

  private add(word: string): void {
    const { vector, words } = this;
    if (!allFinite(vector)) throw this.fault(`(${quote(word)}) has a value that is not a finite number`);
    this.rows++;
    // word2vec cuts a long word at a fixed byte, even in the middle of a character.
    if (word.includes("\ufffd")) this.damagedWords++;
    const id = words.size;
    if (words.add(word) !== id) return;
    this.reserve(id + 1);
    this.matrix.set(vector, id * vector.length);
  }

  private reserve(rows: number): void {
    const length = rows * this.vector.length;
    if (length > MAX_NUMBERS)
      throw new LimitError(`vectors may have ${MAX_NUMBERS} numbers in all; read fewer with \`vocabSize\``);
    this.matrix = withRoom(this.matrix, length);
  }

  private fault(what: string): DataError {
    return new DataError(`${this.binary ? `vector ${this.rows + 1}` : `line ${this.line}`} ${what}`);
  }
}
