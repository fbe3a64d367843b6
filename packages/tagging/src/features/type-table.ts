import { IntList } from "@woodchuck/core";
import type { PlacedTerm } from "./plan";
import type { Attribute } from "./templates";

/** The type of the places before and after a sentence, and the value of each of its attributes. */
export const OUTSIDE = 0;
/** The value of an attribute that a token lacks, or that no feature has. */
export const NONE = -1;

/** The attribute values of each type of token from one source: each distinct word, say. */
export class TypeTable {
  size = 0;
  readonly width: number;
  /** A row per type. An attribute with many values holds a place in `lists`. */
  readonly cells = new IntList();
  /** Each list is its length and then its values, which may be `NONE`. The first is empty. */
  readonly lists = new IntList();

  constructor(readonly attributes: readonly Attribute[]) {
    this.width = attributes.length;
    this.clear();
  }

  /** Forgets every type but `OUTSIDE`. */
  clear(): void {
    this.cells.resize(this.width).fill(OUTSIDE, 0, this.width);
    this.lists.resize(1)[0] = 0;
    this.size = 1;
  }

  /** Starts a list as the next cell. */
  openList(): number {
    this.cells.push(this.lists.length);
    this.lists.push(0);
    return this.lists.length - 1;
  }

  /** Ends a list, whose values have been pushed to `lists`. */
  closeList(list: number): void {
    this.lists.items[list] = this.lists.length - list - 1;
  }

  /** Finishes the row whose cells have been pushed, and gives its type. */
  endType(): number {
    return this.size++;
  }
}

/** A run of tokens as one source sees them. */
export interface TypedTokens {
  readonly table: TypeTable;
  /** One for each token. */
  types: Int32Array;
}

/** Writes the term's value for each token of a sentence, from `values[first]` on. */
export function gather(
  sources: readonly TypedTokens[],
  { source, offset, place }: PlacedTerm,
  start: number,
  length: number,
  values: Int32Array,
  first: number,
): void {
  const { table, types } = sources[source];
  const { width } = table;
  const cells = table.cells.items;
  for (let token = 0, at = offset; token < length; token++, at++)
    values[first + token] = at < 0 || at >= length ? OUTSIDE : cells[types[start + at] * width + place];
}
