import { closeSync, readSync, writeSync } from "node:fs";
import { fileError, openNamelessFile } from "@woodchuck/core/node";
import type { Shelf, Shelved } from "../../sorting/shelf";

/** All that another thread needs to use the same shelf. */
export interface ShelfHandle {
  readonly folder: string;
  readonly file: number;
  /** Shared counters: the bytes of memory left, and the length of the file. */
  readonly space: BigInt64Array;
}

const MEMORY_LEFT = 0;
const FILE_LENGTH = 1;

/** Keeps blocks in shared memory until its allowance is spent, and then in a temporary file. */
export class SpillingShelf implements Shelf {
  private closed = false;

  constructor(readonly handle: ShelfHandle) {}

  static open(folder: string): SpillingShelf {
    const space = new BigInt64Array(new SharedArrayBuffer(16));
    return new SpillingShelf({ folder, file: openNamelessFile(folder), space });
  }

  /** Lets it keep this much more in memory. At first it keeps nothing there. */
  allow(memoryBytes: number): void {
    Atomics.store(this.handle.space, MEMORY_LEFT, BigInt(Math.floor(memoryBytes)));
  }

  put(block: Int32Array): Shelved {
    const { folder, file, space } = this.handle;
    const bytes = block.byteLength;
    if (Atomics.sub(space, MEMORY_LEFT, BigInt(bytes)) >= bytes) {
      const copy = new Int32Array(new SharedArrayBuffer(bytes));
      copy.set(block);
      return copy;
    }
    const offset = Number(Atomics.add(space, FILE_LENGTH, BigInt(bytes)));
    try {
      for (let done = 0; done < bytes;) done += writeSync(file, block, done, bytes - done, offset + done);
    } catch (error) {
      throw fileError("write a temporary file in", folder, error);
    }
    return { offset, length: block.length };
  }

  get(shelved: Shelved, buffer: Int32Array): Int32Array {
    if (!("offset" in shelved)) return shelved;
    const block = buffer.subarray(0, shelved.length);
    try {
      if (readSync(this.handle.file, block, 0, block.byteLength, shelved.offset) === block.byteLength)
        return block;
      throw new Error("it is cut short");
    } catch (error) {
      throw fileError("read a temporary file in", this.handle.folder, error);
    }
  }

  /** Only the thread that opened the shelf may close it, once the others have stopped. */
  close(): void {
    if (!this.closed) closeSync(this.handle.file);
    this.closed = true;
  }
}
