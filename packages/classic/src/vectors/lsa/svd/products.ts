import { Arena, kernelBytes, MAX_PAGES, roundUp, Team } from "@woodchuck/core";
import type { Matrix } from "ml-matrix";
import { svdKernels, svdKernelsShared } from "../../../generated/kernels";
import { instantiate, type KernelName, type MemberSetup } from "./kernels";
import type { StoredRows } from "./sparse-storage";

/** The columns in a panel; `assembly/svd/products.ts` describes the layout. */
export const PANEL = 32;
const ROW_BYTES = 4 * PANEL;
/** A strip is this wide, so that its rows of a panel stay in the second cache… */
const CACHED_ROWS = 2048;
/** …unless the matrix is so sparse that a row would have fewer entries than this in each. */
const ENTRIES_PER_VISIT = 8;

/** The address of a dense matrix with a row for each word, stored in panels. */
export type Tall = number;

/** The large products of the SVD, on matrices in one WebAssembly memory. Results do not depend on the threads. */
export class Products {
  readonly arena: Arena;
  readonly panels: number;
  readonly width: number;
  private readonly module: WebAssembly.Module;
  private readonly team: Team<KernelName>;
  private readonly square: number;
  private readonly scratch: number;

  /** Tall matrices have `rowCount` rows, and at least `columns` columns. */
  constructor(
    private readonly rowCount: number,
    columns: number,
    shared: boolean,
  ) {
    const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared });
    this.arena = new Arena(memory, "lower `vocabSize`, `window` or `dim`, or raise `minCount` or `shift`");
    this.module = new WebAssembly.Module(kernelBytes(shared ? svdKernelsShared : svdKernels));
    this.team = new Team(instantiate(this.module, memory));
    this.width = roundUp(columns, PANEL);
    this.panels = this.width / PANEL;
    this.square = this.arena.allocate(8 * this.width ** 2);
    this.scratch = this.arena.allocate(this.width * ROW_BYTES);
  }

  /** Opens the team to workers, which may join at any time. */
  open(threads: number): MemberSetup {
    return { module: this.module, memory: this.arena.memory, board: this.team.open(threads) };
  }

  close(): void {
    this.team.close();
  }

  newPanel(rowCount: number): number {
    return this.arena.allocate(rowCount * ROW_BYTES);
  }

  newTall(): Tall {
    return this.newPanel(this.panels * this.rowCount);
  }

  panelOf(tall: Tall, panel: number): number {
    return tall + panel * this.rowCount * ROW_BYTES;
  }

  /** The transpose, cut into strips. Its entries go to the address `entries`. */
  transpose(matrix: StoredRows, columnCount: number, entries: number): StoredRows {
    const { rowCount, entryCount } = matrix;
    const mostStrips = Math.ceil(entryCount / (ENTRIES_PER_VISIT * columnCount));
    const stripWidth = Math.max(CACHED_ROWS, Math.ceil(rowCount / mostStrips));
    const strips = Math.ceil(rowCount / stripWidth);
    const rowStarts = this.arena.allocate(4 * strips * (columnCount + 1));
    const source = [rowCount, matrix.strips, matrix.rowStarts, matrix.entries];
    this.team.run("transpose", strips, strips, [...source, stripWidth, columnCount, rowStarts, entries]);
    return { rowCount: columnCount, entryCount, strips, rowStarts, entries };
  }

  /** product = sparse × panel */
  sparseProduct(
    { rowCount, entryCount, strips, rowStarts, entries }: StoredRows,
    panel: number,
    product: number,
  ): void {
    const items = rowCount * strips + entryCount;
    this.run("sparseProduct", items, items * PANEL, [rowCount, strips, rowStarts, entries, panel, product]);
  }

  /** leftᵀ × right, which must be symmetric. */
  innerProducts(left: Tall, right: Tall): number[][] {
    const { rowCount, width, panels, square, scratch } = this;
    const sums = new Float64Array(this.arena.memory.buffer, square, width ** 2).fill(0);
    this.run("innerProducts", width, rowCount * width ** 2, [rowCount, panels, left, right, square, scratch]);
    return Array.from({ length: width }, (_, row) =>
      Array.from(
        { length: width },
        (_, column) => sums[Math.min(row, column) * width + Math.max(row, column)],
      ),
    );
  }

  /** product = tall × factor, for a square factor that may be upper `triangular`. */
  denseProduct(tall: Tall, factor: Matrix, product: Tall, { triangular = false } = {}): void {
    const { rowCount, width, panels, square } = this;
    this.arena.fillRows(square, panels * width, PANEL, ROW_BYTES, (index) => {
      const row = Math.floor(index / PANEL);
      return factor.get(row % width, Math.floor(row / width) * PANEL + (index % PANEL));
    });
    this.run("denseProduct", rowCount, rowCount * width ** 2, [
      rowCount,
      panels,
      tall,
      square,
      product,
      Number(triangular),
    ]);
  }

  /** tall −= factor × other */
  subtract(tall: Tall, factor: number, other: Tall): void {
    const [target, source] = [tall, other].map((address) =>
      this.arena.floats(address, this.rowCount * this.width),
    );
    for (let at = 0; at < target.length; at++) target[at] -= factor * source[at];
  }

  /** The first `columns` columns, row after row. */
  download(tall: Tall, columns: number): Float32Array {
    const { rowCount } = this;
    const rows = new Float32Array(rowCount * columns);
    for (let first = 0; first < columns; first += PANEL) {
      const panel = this.arena.floats(this.panelOf(tall, first / PANEL), rowCount * PANEL);
      const count = Math.min(PANEL, columns - first);
      for (let row = 0; row < rowCount; row++)
        for (let at = 0; at < count; at++) rows[row * columns + first + at] = panel[row * PANEL + at];
    }
    return rows;
  }

  private run(kernel: KernelName, items: number, work: number, args: number[]): void {
    this.team.run(kernel, items, this.team.tasksFor(work), args);
  }
}
