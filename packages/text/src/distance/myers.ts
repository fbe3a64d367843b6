import { kernelBytes } from "@woodchuck/core";
import { myersKernel } from "../generated/kernels";
import { type Band, bandWithin } from "./band";
import { DELETE, INSERT, MATCH, type OnMove, SUBSTITUTE } from "./moves";
import { type Sequence, SymbolPair } from "./symbols";

/** The exports of `assembly/myers.ts`, which explains them. */
interface Kernel {
  widen(bytes: number, length: number, symbols: number): void;
  byteDistance(source: number, rows: number, target: number, columns: number): number;
  distanceInBand(...addressesAndSizes: number[]): number;
}

const STRIP = 64;
/** A traced column is `plus` and then `minus`, of 64 bits each. */
const TRACED_BYTES = 16;
/** The trace has room for this many strips of the greatest width. */
const TRACED_STRIPS = 4;
const PAGE_BYTES = 2 ** 16;
const CODE_POINTS = 0x110000;
/** The size of the memory that is kept between calls. Only the pages that are touched are resident. */
const SHARED_ITEMS = 2 ** 17;
const NO_LIMIT = 2 ** 30;

const encoder = /* @__PURE__ */ new TextEncoder();
const pair = /* @__PURE__ */ new SymbolPair();

/** The kernel with a memory of fixed size, which holds two sequences. */
export class MyersWorkspace {
  rows = 0;
  columns = 0;
  private readonly kernel: Kernel;
  private readonly bytes: Uint8Array;
  /** The source, and then the target. */
  private readonly symbols: Int32Array;
  /** Uses the room of `bytes` once the text is read. */
  private readonly edge: Uint16Array;
  private readonly trace: Int32Array;
  // Addresses, past the kernel's masks.
  private readonly bytesAt: number;
  private readonly symbolsAt: number;
  private readonly traceAt: number;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly items: number,
  ) {
    const traceBytes = TRACED_STRIPS * TRACED_BYTES * items;
    const room = STRIP * (Math.ceil(items / STRIP) + 1);
    this.bytesAt = 8 * Math.max(CODE_POINTS, room);
    this.symbolsAt = this.bytesAt + 2 * room;
    this.traceAt = this.symbolsAt + 4 * room;
    const memory = new WebAssembly.Memory({ initial: Math.ceil((this.traceAt + traceBytes) / PAGE_BYTES) });
    this.kernel = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernel;
    this.bytes = new Uint8Array(memory.buffer, this.bytesAt, items);
    this.edge = new Uint16Array(memory.buffer, this.bytesAt, items);
    this.symbols = new Int32Array(memory.buffer, this.symbolsAt, items);
    this.trace = new Int32Array(memory.buffer, this.traceAt, traceBytes / 4);
  }

  /** A workspace that holds the sequences: this one, or a larger one that lasts only for the job. */
  load(source: Sequence, target: Sequence): MyersWorkspace {
    if (typeof source === "string" && typeof target === "string" && this.writeAscii(source, target)) {
      this.rows = source.length;
      this.columns = target.length;
      this.kernel.widen(this.bytesAt, this.rows + this.columns, this.symbolsAt);
      return this;
    }
    pair.load(source, target);
    const items = pair.source.length + pair.target.length;
    const workspace = items <= this.items ? this : new MyersWorkspace(this.module, items);
    workspace.rows = pair.source.length;
    workspace.columns = pair.target.length;
    workspace.symbols.set(pair.source.view());
    workspace.symbols.set(pair.target.view(), workspace.rows);
    return workspace;
  }

  /** The distance of two ASCII strings of which `shorter` fits one strip, or else `undefined`. */
  singleStripDistance(shorter: string, longer: string): number | undefined {
    const rows = shorter.length;
    if (rows === 0 || rows > STRIP || !this.writeAscii(shorter, longer)) return undefined;
    return this.kernel.byteDistance(this.bytesAt, rows, this.bytesAt + rows, longer.length);
  }

  /** The distance if it is within `limit`, or else some larger number. */
  distanceWithin(limit: number): number {
    return this.crossStrips(this.bandFor(limit), limit, 0, Math.ceil(this.rows / STRIP), 0);
  }

  /**
   * Walks back along an alignment that costs `distance`, by the vertical differences (Hyyrö 2004). Those of
   * long sequences would not fit, so each group of strips is computed again from the edge above it.
   */
  traceBack(distance: number, onMove: OnMove): void {
    const { rows, columns, symbols, trace, edge } = this;
    const band = this.bandFor(distance);
    const width = Math.min(columns, STRIP + band.highest - band.lowest);
    const pitch = TRACED_BYTES * width;
    const strips = Math.ceil(rows / STRIP);
    const group = Math.min(strips, Math.floor(trace.byteLength / pitch));
    const unusedRows = -rows & (STRIP - 1);
    const leftOf = (strip: number) => Math.max(0, STRIP * strip - unusedRows + band.lowest);

    const edges: Uint16Array[] = [];
    let first = 0;
    for (; first + group < strips; first += group) {
      this.crossStrips(band, NO_LIMIT, first, first + group, 0);
      const left = leftOf(first + group);
      edges.push(edge.slice(left, Math.min(columns, left + width + STRIP * group)));
    }

    let row = rows;
    let column = columns;
    for (; row > 0 && column > 0; first -= group) {
      const above = edges.pop();
      if (above) edge.set(above, leftOf(first));
      this.crossStrips(band, NO_LIMIT, first, Math.min(strips, first + group), pitch);
      const top = Math.max(0, STRIP * first - unusedRows);
      while (row > top && column > 0) {
        // A shift takes its count modulo 32, so `place` also picks the row's bit.
        const place = row - 1 + unusedRows;
        const strip = place >> 6;
        const inStrip = column - 1 - leftOf(strip);
        const plusAt = (((strip - first) * pitch + inStrip * TRACED_BYTES) >> 2) + ((place >> 5) & 1);
        const earlierMinusAt = plusAt - 2;
        if ((trace[plusAt] >>> place) & 1) onMove(DELETE, --row, column);
        else if (inStrip > 0 && (trace[earlierMinusAt] >>> place) & 1) onMove(INSERT, row, --column);
        else onMove(symbols[--row] === symbols[rows + --column] ? MATCH : SUBSTITUTE, row, column);
      }
    }
    while (row > 0) onMove(DELETE, --row, column);
    while (column > 0) onMove(INSERT, row, --column);
  }

  private crossStrips(
    { lowest, highest }: Band,
    limit: number,
    first: number,
    end: number,
    pitch: number,
  ): number {
    const { kernel, symbolsAt, rows, columns, bytesAt, traceAt } = this;
    return kernel.distanceInBand(
      symbolsAt,
      rows,
      columns,
      lowest,
      highest,
      limit,
      bytesAt,
      traceAt,
      pitch,
      first,
      end,
    );
  }

  private bandFor(limit: number): Band {
    return bandWithin(this.rows, this.columns, (limit - Math.abs(this.columns - this.rows)) >> 1);
  }

  /** The encoder copies far faster than a loop, and ASCII needs no decoding. Its calls are dear: one does both. */
  private writeAscii(source: string, target: string): boolean {
    const length = source.length + target.length;
    // Text in another script nearly always shows it at once.
    if (length > this.items || source.charCodeAt(0) > 0x7f) return false;
    const { read, written } = encoder.encodeInto(source + target, this.bytes);
    return read === length && written === length;
  }
}

let shared: MyersWorkspace | null | undefined;

/** The kernel, compiled at the first call, or `null` where a runtime does not allow that. */
export function myersWorkspace(): MyersWorkspace | null {
  if (shared !== undefined) return shared;
  try {
    const code = kernelBytes(myersKernel);
    return (shared = new MyersWorkspace(new WebAssembly.Module(code), SHARED_ITEMS));
  } catch {
    return (shared = null);
  }
}
