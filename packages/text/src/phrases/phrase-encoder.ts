import { indices, type IntList, type StringTable, withRoom } from "@woodchuck/core";
import type { Phrases } from "./phrases";

/** A model that reads text for ever must not remember every word that it has met. */
const MOST_OTHER_TYPES = 2 ** 20;

/**
 * Joins phrases on the way from text to a vocabulary's ids. The vocabulary may lack a phrase's parts,
 * so tokens are first numbered in a table of their own, which starts with the phrases' symbols.
 */
export class PhraseEncoder {
  readonly types: StringTable;
  /** For each type, its id in `words` + 2, or 0 before it is looked up. */
  private known = new Int32Array(0);
  private words: StringTable | undefined;
  /** A word that was unknown may not be, once the table has grown. */
  private size: number | undefined;

  constructor(private readonly phrases: Phrases) {
    this.types = phrases.symbols.select(indices(phrases.symbols.size));
  }

  get isFull(): boolean {
    return this.types.size > this.phrases.symbols.size + MOST_OTHER_TYPES;
  }

  /** Joins the `types` that `ids` holds from `first` on, and replaces them with ids in `words`. */
  finish(ids: IntList, first: number, words: StringTable, grow: boolean): void {
    const size = grow ? undefined : words.size;
    if (words !== this.words || size !== this.size) this.known.fill(0);
    this.words = words;
    this.size = size;
    const known = (this.known = withRoom(this.known, this.types.size));
    const joined = this.phrases.join(ids.items.subarray(first, ids.length));
    for (let at = 0; at < joined.length; at++) {
      const type = joined[at];
      known[type] ||= 2 + (grow ? words.add(this.types.at(type)) : words.idOf(this.types.at(type)));
      joined[at] = known[type] - 2;
    }
    ids.length = first + joined.length;
  }
}
