import type { StreamedArray } from "@woodchuck/core";
import type { Shelf } from "../sorting/shelf";
import { type Form, Trie } from "./trie";

let shelves: FinalizationRegistry<Shelf> | undefined;

/** A trained trie that is still only counts, perhaps on disk. It can be saved without ever being in memory. */
export class PendingTrie {
  private lent = false;

  /** Takes over `shelf`, and closes it once loaded or forgotten. */
  constructor(
    private readonly arrays: Readonly<Record<string, StreamedArray>>,
    readonly ngramCounts: readonly number[],
    readonly form: Form,
    private readonly shelf: Shelf,
  ) {
    if (typeof FinalizationRegistry === "undefined") return;
    // A save in progress holds only the arrays, so it is they that keep the shelf open.
    shelves ??= new FinalizationRegistry((forgotten) => forgotten.close());
    shelves.register(arrays, shelf);
  }

  load(): Trie {
    const loaded = Object.entries(this.arrays).map(([name, streamed]) => {
      const array = new streamed.type(streamed.length);
      let at = 0;
      for (const block of streamed.blocks()) {
        array.set(block, at);
        at += block.length;
      }
      return [name, array] as const;
    });
    if (!this.lent) this.shelf.close();
    return Trie.fromArrays(
      Object.fromEntries(loaded),
      this.ngramCounts.length,
      this.ngramCounts[0],
      this.form,
    );
  }

  /** The arrays, for a save. It may outlast `load`, which must then leave the shelf open. */
  lend(): Readonly<Record<string, StreamedArray>> {
    this.lent = true;
    return this.arrays;
  }
}
