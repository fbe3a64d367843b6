import { WordKeys } from "../model/word-keys";
import type { ExternalSorter } from "../../sorting/external-sort";
import type { RecordLayout } from "../../sorting/radix-sort";
import type { WordRange } from "../../sorting/word-ranges";

/**
 * A window is the `order` tokens from one place in the text. Every n-gram is the start of a window,
 * so one sort of the windows sorts all orders. As a record, its key is the tokens, packed as many to
 * an integer as fit, and its last integer is the token before it. Tokens after the first are
 * packed as their `WordKeys`, so that the windows sort as the trie does.
 */
export class WindowLayout implements RecordLayout {
  readonly width: number;
  readonly keyWidth: number;
  /** Token t lies in the integer `columns[t]`, `shifts[t]` bits up. */
  readonly columns: Int32Array;
  readonly shifts: Int32Array;
  readonly keys: WordKeys;

  constructor(
    readonly order: number,
    vocabularySize: number,
  ) {
    this.keys = new WordKeys(vocabularySize);
    const { bits } = this.keys;
    const perColumn = Math.floor(31 / bits);
    this.keyWidth = Math.ceil(order / perColumn);
    this.width = this.keyWidth + 1;
    this.columns = Int32Array.from({ length: order }, (_, token) => Math.floor(token / perColumn));
    this.shifts = this.columns.map(
      (column, token) => bits * (Math.min(order, (column + 1) * perColumn) - 1 - token),
    );
  }
}

/**
 * Adds the windows of a block of text that start with a word in a range. A window may run on past
 * `</s>`: that only orders windows which are equal as far as they are counted.
 */
export function addWindows(
  block: Int32Array,
  { from, to }: WordRange,
  { order, keyWidth, columns, shifts, keys }: WindowLayout,
  sorter: ExternalSorter,
): void {
  const { records } = sorter;
  const span = to - from;
  for (let start = 1; start <= block.length - order; start++) {
    if ((block[start] - from) >>> 0 >= span) continue;
    const at = sorter.add();
    let packed = 0;
    for (let token = 0; token < order; token++) {
      packed |= (token === 0 ? block[start] : keys.keyOf(block[start + token])) << shifts[token];
      if (shifts[token] > 0) continue;
      records[at + columns[token]] = packed;
      packed = 0;
    }
    records[at + keyWidth] = block[start - 1];
  }
}
