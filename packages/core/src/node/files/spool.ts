import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type BlockStore, MemoryBlockStore } from "../../corpus/block-store";
import { fileError } from "./file-error";

/** Keeps the first blocks in memory and the rest in a temporary file, so memory does not grow with a corpus. */
export class SpoolingBlockStore implements BlockStore {
  private readonly first = new MemoryBlockStore();
  private readonly offsets = [0];
  private file: number | undefined;

  constructor(
    private readonly blocksInMemory = 128,
    private readonly folder = tmpdir(),
  ) {}

  get size(): number {
    return this.first.size + this.offsets.length - 1;
  }

  append(block: Int32Array): void {
    if (this.first.size < this.blocksInMemory) return this.first.append(block);
    try {
      writeFileSync((this.file ??= openNamelessFile(this.folder)), block);
    } catch (error) {
      throw fileError("write a temporary file in", this.folder, error);
    }
    this.offsets.push(this.offsets[this.offsets.length - 1] + block.byteLength);
  }

  read(index: number): Int32Array {
    if (index < this.first.size || this.file === undefined) return this.first.read(index);
    const [start, end] = this.offsets.slice(index - this.first.size, index - this.first.size + 2);
    const block = new Int32Array((end - start) / Int32Array.BYTES_PER_ELEMENT);
    readSync(this.file, block, 0, block.byteLength, start);
    return block;
  }

  close(): void {
    this.first.close();
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }
}

/** The system frees an unlinked file when the process ends, however it ends. */
export function openNamelessFile(folder: string): number {
  const path = join(folder, `woodchuck-${randomUUID()}`);
  try {
    const file = openSync(path, "wx+", 0o600);
    unlinkSync(path);
    return file;
  } catch (error) {
    throw fileError("write a temporary file in", folder, error);
  }
}
