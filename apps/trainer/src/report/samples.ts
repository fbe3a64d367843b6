import { Random } from "@woodchuck/core";

/** An even sample of a stream of unknown length (Vitter's algorithm R). The same stream gives the same sample. */
export class Reservoir<Item> {
  readonly items: Item[] = [];
  offered = 0;
  private readonly random = new Random(1);

  constructor(private readonly size: number) {}

  /** `make` is called only for an item that is kept. */
  offer(make: () => Item): void {
    const place = this.offered++ < this.size ? this.items.length : this.random.below(this.offered);
    if (place < this.size) this.items[place] = make();
  }
}

/** The items of a stream that score highest, best first. Of equals, the earlier leads. */
export class Highest<Item> {
  private readonly entries: { score: number; item: Item }[] = [];

  constructor(private readonly size: number) {}

  get items(): Item[] {
    return this.entries.map(({ item }) => item);
  }

  /** `make` is called only for an item that is kept. */
  offer(score: number, make: () => Item): void {
    const place = this.entries.findLastIndex((entry) => entry.score >= score) + 1;
    if (place >= this.size) return;
    this.entries.splice(place, 0, { score, item: make() });
    this.entries.splice(this.size);
  }
}
