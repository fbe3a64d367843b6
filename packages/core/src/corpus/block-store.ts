/** Keeps numbered blocks of integers between passes over a corpus. */
export interface BlockStore {
  readonly size: number;
  /** Stores a copy of `block`. */
  append(block: Int32Array): void;
  /** A block, which the caller must not change. */
  read(index: number): Int32Array;
  close(): void;
}

export class MemoryBlockStore implements BlockStore {
  private blocks: Int32Array[] = [];

  get size(): number {
    return this.blocks.length;
  }

  append(block: Int32Array): void {
    this.blocks.push(block.slice());
  }

  read(index: number): Int32Array {
    return this.blocks[index];
  }

  close(): void {
    this.blocks = [];
  }
}
