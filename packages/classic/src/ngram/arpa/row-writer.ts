import type { StringTable } from "@woodchuck/core";
import type { NgramRows } from "../model/rows";

/** What ARPA files hold in place of log₁₀ 0. */
const NEVER = -99;
/** A sign, the digits of a 32-bit whole number, a point, six decimals, and the byte after them. */
const NUMBER_BYTES = 20;
const [TAB, NEWLINE, SPACE, MINUS, POINT, ZERO] = [0x09, 0x0a, 0x20, 0x2d, 0x2e, 0x30];

/** Writes rows as bytes. A large model has a hundred million numbers, far too many to make a string of each. */
export class RowWriter {
  length = 0;
  private bytes = new Uint8Array(0);
  private view = new DataView(this.bytes.buffer);
  private readonly offsets: Int32Array;
  /** The words' bytes, padded so that they can be copied eight at a time. */
  private readonly spellings: DataView;
  /** The digits of 000 to 999, lowest byte first. */
  private readonly triples = Int32Array.from(
    { length: 1000 },
    (_, n) => 0x303030 + Math.floor(n / 100) + ((Math.floor(n / 10) % 10) << 8) + ((n % 10) << 16),
  );

  constructor(words: StringTable) {
    const { bytes, offsets } = words.toArrays();
    const padded = new Uint8Array(bytes.length + 8);
    padded.set(bytes);
    this.offsets = offsets;
    this.spellings = new DataView(padded.buffer);
  }

  add({ order, ids, log10Probabilities, log10Backoffs }: NgramRows): void {
    const { offsets, spellings } = this;
    let room = 2 * NUMBER_BYTES * log10Probabilities.length + ids.length;
    for (let at = 0; at < ids.length; at++) room += offsets[ids[at] + 1] - offsets[ids[at]];
    this.reserve(room);
    const { bytes, view } = this;
    let end = this.length;
    for (let row = 0, at = 0; row < log10Probabilities.length; row++) {
      end = this.writeNumber(log10Probabilities[row], end);
      for (let position = 0; position < order; position++, at++) {
        bytes[end++] = position === 0 ? TAB : SPACE;
        const start = offsets[ids[at]];
        const length = offsets[ids[at] + 1] - start;
        for (let copied = 0; copied < length; copied += 8) {
          view.setInt32(end + copied, spellings.getInt32(start + copied, true), true);
          view.setInt32(end + copied + 4, spellings.getInt32(start + copied + 4, true), true);
        }
        end += length;
      }
      if (log10Backoffs) {
        bytes[end++] = TAB;
        end = this.writeNumber(log10Backoffs[row], end);
      }
      bytes[end++] = NEWLINE;
    }
    this.length = end;
  }

  /** The rows so far, which are the caller's to keep. */
  take(): Uint8Array {
    const rows = this.bytes.slice(0, this.length);
    this.length = 0;
    return rows;
  }

  /** Six decimals are what a 32-bit float holds of a typical log-probability. */
  private writeNumber(value: number, end: number): number {
    const { bytes, view, triples } = this;
    if (value === -Infinity) value = NEVER;
    const size = Math.abs(value) + 5e-7;
    const whole = size | 0;
    const millionths = ((size - whole) * 1e6) | 0;
    if (value < 0 && (whole | millionths) !== 0) bytes[end++] = MINUS;
    if (whole < 10) bytes[end++] = ZERO + whole;
    else for (const digit of String(whole)) bytes[end++] = ZERO + Number(digit);
    if (millionths === 0) return end;
    const thousandths = (millionths / 1000) | 0;
    view.setInt32(end, POINT | (triples[thousandths] << 8), true);
    view.setInt32(end + 4, triples[millionths - 1000 * thousandths], true);
    return end + 7;
  }

  private reserve(room: number): void {
    if (this.length + room <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + room));
    larger.set(this.bytes.subarray(0, this.length));
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}
