import { mergeRuns } from "./merge";
import { gather, RadixSorter, type RecordLayout } from "./radix-sort";
import { blocksOf, type Column, type Shelf } from "./shelf";

const RECORDS_PER_BLOCK = 2048;

/**
 * Sorts any number of records in bounded memory. Whenever `capacity` of them have come, they are
 * sorted and spilled as a run, and in the end the runs are merged.
 */
export class ExternalSorter {
  readonly records: Int32Array;
  private readonly sorter: RadixSorter;
  private count = 0;
  private runs: Column[] = [];
  private shelf: Shelf | undefined;

  /** `openShelf` is called only if a run must be spilled. */
  constructor(
    private readonly layout: RecordLayout,
    private readonly capacity: number,
    private readonly openShelf: () => Shelf,
  ) {
    this.records = new Int32Array(capacity * layout.width);
    this.sorter = new RadixSorter(this.records, layout);
  }

  /** How many records can be sorted at once in `bytes` of memory. */
  static capacityIn(bytes: number, { width }: RecordLayout): number {
    const fitting = Math.floor(bytes / (4 * width + RadixSorter.BYTES_PER_RECORD));
    return Math.max(1, Math.min(fitting, Math.floor(2 ** 29 / width)));
  }

  /** Adds a record, and gives the place in `records` where the caller must write it. */
  add(): number {
    if (this.count === this.capacity) this.spill();
    return this.count++ * this.layout.width;
  }

  /** Takes out all the records in order of key, in blocks that each last until the next is drawn. */
  *drain(): Generator<Int32Array, void> {
    const { shelf, layout } = this;
    if (!shelf) return yield* this.drainMemory();
    const spilled = this.runs.map((run) => blocksOf(run, shelf));
    yield* mergeRuns([...spilled, this.drainMemory()], layout, this.newBlock());
    this.clear();
  }

  /** Drops all records, and frees the spilled runs. Call it after a failure. */
  clear(): void {
    this.shelf?.close();
    this.shelf = undefined;
    this.runs = [];
    this.count = 0;
  }

  private spill(): void {
    const shelf = (this.shelf ??= this.openShelf());
    this.runs.push(Array.from(this.drainMemory(), (block) => shelf.put(block)));
  }

  private *drainMemory(): Generator<Int32Array, void> {
    const numbers = this.sorter.order(this.count);
    const block = this.newBlock();
    this.count = 0;
    for (let at = 0; at < numbers.length; at += RECORDS_PER_BLOCK)
      yield gather(this.records, this.layout.width, numbers.subarray(at, at + RECORDS_PER_BLOCK), block);
  }

  private newBlock(): Int32Array {
    return new Int32Array(RECORDS_PER_BLOCK * this.layout.width);
  }
}
