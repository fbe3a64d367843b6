import type { Shelf, Shelved } from "../../sorting/shelf";
import type { OrderCounts } from "./job";

const BLOCK_LENGTH = 2 ** 14;

/** Collects the n-grams of one order into shelved columns. */
export class OrderWriter {
  readonly countsOfCounts = new Int32Array(5);
  private readonly keys = new Int32Array(BLOCK_LENGTH);
  private readonly counts = new Int32Array(BLOCK_LENGTH);
  private readonly totals = new Int32Array(BLOCK_LENGTH);
  private readonly sizes = new Int32Array(BLOCK_LENGTH);
  private length = 0;
  private columns = emptyColumns();

  constructor(
    private readonly shelf: Shelf,
    private readonly isHighest: boolean,
  ) {}

  add(key: number, count: number, total: number, size: number): void {
    const at = this.length++;
    this.keys[at] = key;
    this.counts[at] = count;
    this.totals[at] = total;
    this.sizes[at] = size;
    if (this.length === BLOCK_LENGTH) this.flush();
  }

  /** Gives what was added, and starts afresh. */
  finish(): OrderCounts {
    if (this.length > 0) this.flush();
    const result = { ...this.columns, countsOfCounts: [...this.countsOfCounts] };
    this.columns = emptyColumns();
    this.countsOfCounts.fill(0);
    return result;
  }

  private flush(): void {
    const names = ["keys", "counts", "totals", "sizes"] as const;
    for (const name of names.slice(0, this.isHighest ? 2 : 4))
      this.columns[name].push(this.shelf.put(this[name].subarray(0, this.length)));
    this.length = 0;
  }
}

function emptyColumns(): Record<"keys" | "counts" | "totals" | "sizes", Shelved[]> {
  return { keys: [], counts: [], totals: [], sizes: [] };
}
