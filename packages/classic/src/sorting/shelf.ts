/** The receipt for a shelved block: the block itself, or its place in a temporary file. Threads may pass it on. */
export type Shelved = Int32Array | { readonly offset: number; readonly length: number };

/** Keeps blocks of integers until they are needed again, in memory or on disk. */
export interface Shelf {
  /** Stores a copy of `block`. */
  put(block: Int32Array): Shelved;
  /** A block, which the caller must not change. One on disk is read into `buffer`, which must have room. */
  get(shelved: Shelved, buffer: Int32Array): Int32Array;
  close(): void;
}

export const memoryShelf: Shelf = {
  put: (block) => block.slice(),
  get: (shelved) => shelved as Int32Array,
  close: () => undefined,
};

/** A long list of integers, as its blocks in order. None is empty. */
export type Column = readonly Shelved[];

export const lengthOf = (column: Column) => column.reduce((sum, block) => sum + block.length, 0);

/** Reads a column through one buffer, so each block lasts only until the next is drawn. */
export function* blocksOf(column: Column, shelf: Shelf): Generator<Int32Array, void> {
  const buffer = new Int32Array(column.reduce((longest, block) => Math.max(longest, block.length), 0));
  for (const shelved of column) yield shelf.get(shelved, buffer);
}

/** Reads a column a number at a time. */
export class ColumnReader {
  private readonly blocks: Generator<Int32Array, void>;
  private block: Int32Array = new Int32Array(0);
  private at = 0;

  constructor(column: Column, shelf: Shelf) {
    this.blocks = blocksOf(column, shelf);
  }

  next(): number {
    if (this.at === this.block.length) this.turnPage();
    return this.block[this.at++];
  }

  private turnPage(): void {
    const { done, value } = this.blocks.next();
    if (done) throw new RangeError("read past the end of a column");
    this.block = value;
    this.at = 0;
  }
}
