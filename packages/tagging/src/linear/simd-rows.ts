import { type IntList, kernelBytes } from "@woodchuck/core";
import { rowSumsKernel } from "../generated/kernels";
import type { RowTable } from "./row-table";
import type { Weights } from "./weights";

type Kernel = Record<"useTable" | "sum", (...args: number[]) => void>;

const PAGE_BYTES = 2 ** 16;
/** The kernel reads and writes up to this many bytes past the end of a row. */
const SPARE_BYTES = 80;
/** Growing a memory is slow, and pages cost nothing until they are used. */
const FIRST_TABLE_BYTES = 2 ** 23;

let compiled: WebAssembly.Module | undefined;

/** The memory holds the weights, one row of 32-bit sums, the table, and then the terms in hand. */
export class SimdRows implements RowTable {
  scores: Int16Array;
  private ints: Int32Array;
  private readonly memory: WebAssembly.Memory;
  private readonly kernel: Kernel;
  private readonly table: number;

  /** It throws where WebAssembly or its SIMD is missing or forbidden. `pitch` is a multiple of 4. */
  constructor(
    { rowStarts, entries }: Weights,
    private readonly pitch: number,
  ) {
    const sums = rowStarts.byteLength + entries.byteLength;
    const table = (this.table = sums + 4 * pitch + SPARE_BYTES);
    compiled ??= new WebAssembly.Module(kernelBytes(rowSumsKernel));
    const memory = new WebAssembly.Memory({ initial: Math.ceil((table + FIRST_TABLE_BYTES) / PAGE_BYTES) });
    this.memory = memory;
    this.kernel = new WebAssembly.Instance(compiled, { env: { memory } }).exports as Kernel;
    this.kernel.useTable(0, rowStarts.byteLength, rowStarts.length - 1, sums, table, 2 * pitch);
    this.scores = new Int16Array(memory.buffer, table);
    this.ints = new Int32Array(memory.buffer);
    this.ints.set(rowStarts);
    this.ints.set(entries, rowStarts.length);
  }

  sum(terms: IntList, count: number, denseCount: number, firstRow: number): void {
    const target = this.table + 2 * this.pitch * firstRow;
    const list = target + 2 * this.pitch * count;
    const needed = list + 8 * terms.length + SPARE_BYTES;
    if (needed > 4 * this.ints.length) this.grow(needed);
    this.ints.set(terms.view(), list >>> 2);
    this.kernel.sum(list, list + 4 * terms.length, denseCount, target);
  }

  private grow(bytes: number): void {
    const { memory } = this;
    memory.grow(Math.ceil((1.5 * bytes - memory.buffer.byteLength) / PAGE_BYTES));
    this.scores = new Int16Array(memory.buffer, this.table);
    this.ints = new Int32Array(memory.buffer);
  }
}
