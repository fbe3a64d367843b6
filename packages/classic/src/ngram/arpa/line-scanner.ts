import { DataError, decodeUtf8, IntList, quote, Utf8Buffer } from "@woodchuck/core";

const MAX_LINE_BYTES = 2 ** 22;
const [TAB, NEWLINE, RETURN, SPACE, MINUS, POINT, ZERO] = [0x09, 0x0a, 0x0d, 0x20, 0x2d, 0x2e, 0x30];
/** More digits than this would not be exact in a double. */
const PLAIN_DIGITS = 15;
const POWERS_OF_TEN = /* @__PURE__ */ Float64Array.from({ length: PLAIN_DIGITS + 1 }, (_, n) => 10 ** n);

/** Cuts a stream of bytes into lines, and each line into fields at spaces and tabs. It makes no strings. */
export class LineScanner {
  readonly text = new Utf8Buffer();
  /** The start and end in `text` of each field of the current line. */
  readonly spans = new IntList();
  line = 0;
  private at = 0;

  get fieldCount(): number {
    return this.spans.length >> 1;
  }

  /** Takes more bytes, once `next` has given false. */
  push(chunk: Uint8Array): void {
    const open = this.text.bytes.subarray(this.at, this.text.length);
    if (open.length > MAX_LINE_BYTES)
      throw new DataError(`line ${this.line + 1} is too long for an ARPA file`);
    const joined = new Uint8Array(open.length + chunk.length);
    joined.set(open);
    joined.set(chunk, open.length);
    // The sentinel after the text ends every loop over a line.
    this.text.writeBytes(joined).bytes[joined.length] = NEWLINE;
    this.at = 0;
  }

  /** Moves to the next whole line, if there is one. */
  next(): boolean {
    const { spans } = this;
    const { bytes, length } = this.text;
    spans.clear();
    let start = this.at;
    for (let at = start; ; at++) {
      const byte = bytes[at];
      if (byte > SPACE || (byte !== SPACE && byte !== TAB && byte !== NEWLINE && byte !== RETURN)) continue;
      if (at > start) {
        spans.push(start);
        spans.push(at);
      }
      start = at + 1;
      if (byte !== NEWLINE) continue;
      if (at === length) return false;
      this.at = start;
      this.line++;
      return true;
    }
  }

  firstByte(): number {
    return this.text.bytes[this.spans.items[0]];
  }

  field(index: number): string {
    const { items } = this.spans;
    return decodeUtf8(this.text.bytes.subarray(items[2 * index], items[2 * index + 1]));
  }

  /** The line with single spaces between its fields. */
  toString(): string {
    return Array.from({ length: this.fieldCount }, (_, index) => this.field(index)).join(" ");
  }

  number(index: number): number {
    const { bytes } = this.text;
    const start = this.spans.items[2 * index];
    const end = this.spans.items[2 * index + 1];
    const first = bytes[start] === MINUS ? start + 1 : start;
    let digits = 0;
    let point = -1;
    for (let at = first; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) digits = 10 * digits + digit;
      else if (bytes[at] === POINT && point < 0 && at > first) point = at;
      else return this.unusualNumber(index);
    }
    if (end === first || end - first > PLAIN_DIGITS) return this.unusualNumber(index);
    return (first > start ? -digits : digits) / POWERS_OF_TEN[point < 0 ? 0 : end - point - 1];
  }

  fault(cause: string): DataError {
    return new DataError(`line ${this.line}: ${cause}`);
  }

  private unusualNumber(index: number): number {
    const field = this.field(index);
    // The second is how Microsoft's C library prints it.
    if (/^-(inf(inity)?|1\.#inf0*)$/i.test(field)) return -Infinity;
    if (/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(field) && Math.fround(Number(field)) < Infinity)
      return Number(field);
    throw this.fault(`expected a number, not ${quote(field)}`);
  }
}
