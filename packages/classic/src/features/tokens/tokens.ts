import { IntList, type StringTable, withRoom } from "@woodchuck/core";

/** A text as the ids of its tokens in a table of types. The next text reuses the list. */
export interface Tokens {
  readonly types: StringTable;
  readonly ids: IntList;
  /** With negation marking, 1 for each token that a negation covers. */
  readonly negated?: IntList;
}

// Leaves 0 to mean "not worked out" beside the values from `UNKNOWN` up.
const SHIFT = 2;

/** A function from tokens to integers that runs once for each type. */
export class TypeMap {
  private types: StringTable | undefined;
  private values = new Int32Array(0);
  private readonly results = new IntList();

  /** `onReset` is called when the types start afresh, and the earlier values are forgotten. */
  constructor(
    private readonly compute: (token: string) => number,
    private readonly onReset?: () => void,
  ) {}

  /** The value of each token. The next call reuses the list. */
  over({ types, ids: { items, length } }: Tokens): IntList {
    if (types !== this.types) {
      this.types = types;
      this.values = new Int32Array(0);
      this.onReset?.();
    }
    const values = (this.values = withRoom(this.values, types.size));
    const results = resize(this.results, length);
    for (let at = 0; at < length; at++)
      results[at] = (values[items[at]] ||= this.compute(types.at(items[at])) + SHIFT) - SHIFT;
    return this.results;
  }
}

/** Sets a list's length, and gives its items to be filled in. */
export function resize(list: IntList, length: number): Int32Array {
  list.length = length;
  return length <= list.items.length ? list.items : (list.items = withRoom(list.items, length));
}
