import type { ExternalSorter } from "../../sorting/external-sort";
import type { RecordLayout } from "../../sorting/radix-sort";
import type { WordRange } from "../../sorting/word-ranges";
import { BOUNDARY, type Surroundings } from "./job";

export const SENTENCE_SLOTS = 15;

/**
 * What is sorted is not each pair but each occurrence of a word, with its contexts in tow: a record is the
 * word, which is the key, and then slots that each hold a context or `BOUNDARY`.
 */
export interface Records extends RecordLayout {
  /** What the context in each slot counts as. */
  readonly weights: Float64Array;
  /** Adds the records of the words of a block of text that lie in a range. */
  add(block: Int32Array, range: WordRange, sorter: ExternalSorter): void;
}

export function recordsFor(surroundings: Surroundings): Records {
  const withSlots = (weights: readonly number[], add: Records["add"]) => ({
    width: 1 + weights.length,
    keyWidth: 1,
    weights: Float64Array.from(weights),
    add,
  });
  switch (surroundings.type) {
    case "window": {
      const { weights } = surroundings;
      return withSlots([...weights, ...weights], (...args) => addWindows(weights.length, ...args));
    }
    case "sentence":
      return withSlots(Array<number>(SENTENCE_SLOTS).fill(1), (...args) =>
        addSentences(surroundings.reach, ...args),
      );
    case "pairs":
      return withSlots([1], addPairs);
  }
}

/** The slots hold the words to the left, nearest first, and then those to the right. */
function addWindows(reach: number, block: Int32Array, { from, to }: WordRange, sorter: ExternalSorter): void {
  const { records } = sorter;
  const span = to - from;
  for (let centre = reach, end = block.length - reach; centre < end; centre++) {
    if ((block[centre] - from) >>> 0 >= span) continue;
    const at = sorter.add();
    records[at] = block[centre];
    // `BOUNDARY` is all ones, so once it is met it masks whatever lies beyond.
    for (let distance = 1, left = 0, right = 0; distance <= reach; distance++) {
      records[at + distance] = left = block[centre - distance] | (left >> 31);
      records[at + reach + distance] = right = block[centre + distance] | (right >> 31);
    }
  }
}

/** A word takes as many records as its sentence fills. */
function addSentences(
  reach: number,
  block: Int32Array,
  { from, to }: WordRange,
  sorter: ExternalSorter,
): void {
  const { records } = sorter;
  const span = to - from;
  for (let centre = reach, end = block.length - reach; centre < end; centre++) {
    if ((block[centre] - from) >>> 0 >= span) continue;
    let slot = 0;
    let recordEnd = 0;
    for (let step = -1; step <= 1; step += 2) {
      for (let at = centre + step; Math.abs(at - centre) <= reach && block[at] !== BOUNDARY; at += step) {
        if (slot === recordEnd) {
          slot = sorter.add();
          records[slot++] = block[centre];
          recordEnd = slot + SENTENCE_SLOTS;
        }
        records[slot++] = block[at];
      }
    }
    while (slot < recordEnd) records[slot++] = BOUNDARY;
  }
}

function addPairs(block: Int32Array, { from, to }: WordRange, sorter: ExternalSorter): void {
  const { records } = sorter;
  const span = to - from;
  for (let pair = 0; pair < block.length; pair += 2) {
    if ((block[pair] - from) >>> 0 >= span) continue;
    const at = sorter.add();
    records[at] = block[pair];
    records[at + 1] = block[pair + 1];
  }
}
