import { LimitError, MAX_FILE_BYTES, type StreamedArray } from "@woodchuck/core";
import type { Counts } from "../counting/job";
import type { Estimates } from "../smoothing/estimate";
import { ColumnReader, lengthOf, type Shelf } from "../../sorting/shelf";
import { BACKOFF, FIRST_CHILD, KEY, Level, recordWidth, WEIGHT } from "./level";
import { arrayName, type Form, Trie } from "./trie";

const RECORDS_PER_BLOCK = 2 ** 15;

let shelves: FinalizationRegistry<Shelf> | undefined;

/** A trained trie that is still only counts, perhaps on disk. It can be saved without ever being in memory. */
export class PendingTrie {
  readonly ngramCounts: readonly number[];
  private lent = false;

  /** Takes over `shelf`, and closes it once loaded or forgotten. */
  constructor(
    private readonly counts: Counts,
    private readonly shelf: Shelf,
    private readonly estimates: Estimates,
    readonly form: Form,
  ) {
    this.ngramCounts = counts.slice(1).map(({ keys }) => lengthOf(keys));
    if (typeof FinalizationRegistry === "undefined") return;
    shelves ??= new FinalizationRegistry((forgotten) => forgotten.close());
    shelves.register(this, shelf);
  }

  /** The arrays, for a save. That may outlast `load`, which must then leave the shelf open. */
  lend(): Record<string, StreamedArray> {
    const arrays = this.arrays();
    const bytes = arrays.reduce((sum, [, { length }]) => sum + 4 * length, 0);
    if (bytes > MAX_FILE_BYTES) {
      const size = `the n-grams take ${(bytes / 2 ** 30).toFixed(1)} GiB, and a model file holds 2`;
      throw new LimitError(`${size}; raise \`prune\` or lower \`order\``);
    }
    this.lent = true;
    return Object.fromEntries(arrays);
  }

  load(): Trie {
    const levels = this.arrays().map(([, streamed], k) => {
      const records = new Int32Array(streamed.length);
      let at = 0;
      for (const block of streamed.blocks()) {
        records.set(block, at);
        at += block.length;
      }
      return new Level(records, k + 1 === this.ngramCounts.length);
    });
    if (!this.lent) this.shelf.close();
    return new Trie(levels, this.form);
  }

  private arrays(): [string, StreamedArray][] {
    return this.ngramCounts.map((size, k, all) => {
      const length = (size + 1) * recordWidth(k + 1 === all.length);
      return [arrayName(k + 1), { type: Int32Array, length, blocks: () => this.records(k + 1) }];
    });
  }

  /** The records of an order's `Level`, a block at a time. */
  private *records(order: number): Generator<Int32Array, void> {
    const { counts, shelf, estimates } = this;
    const size = this.ngramCounts[order - 1];
    const isHighest = order === this.ngramCounts.length;
    const width = recordWidth(isHighest);
    const keys = new ColumnReader(counts[order].keys, shelf);
    const sizes = new ColumnReader(counts[order].sizes, shelf);
    const weights = estimates.weights(order);
    const backoffs = isHighest ? undefined : estimates.backoffs(order);
    const buffer = new Float32Array(Math.min(size, RECORDS_PER_BLOCK));
    const block = new Level(new Int32Array((buffer.length + 1) * width), isHighest);
    let firstChild = 0;
    for (let done = 0; done < size; done += RECORDS_PER_BLOCK) {
      const values = buffer.subarray(0, size - done);
      setKeys(block, keys, values.length);
      weights(values);
      setFloats(block, WEIGHT, values);
      if (backoffs) {
        backoffs(values);
        setFloats(block, BACKOFF, values);
        firstChild = setChildren(block, sizes, values.length, firstChild);
      }
      yield block.integers.subarray(0, values.length * width);
    }
    yield new Int32Array(width).fill(firstChild, FIRST_CHILD);
  }
}

function setKeys({ integers, width }: Level, keys: ColumnReader, count: number): void {
  for (let at = 0; at < count; at++) integers[at * width + KEY] = keys.next();
}

function setFloats({ floats, width }: Level, field: number, values: Float32Array): void {
  for (let at = 0; at < values.length; at++) floats[at * width + field] = values[at];
}

function setChildren({ integers, width }: Level, sizes: ColumnReader, count: number, first: number): number {
  let child = first;
  for (let at = 0; at < count; at++) {
    integers[at * width + FIRST_CHILD] = child;
    child += sizes.next();
  }
  return child;
}
