import type { Utf8Buffer } from "@woodchuck/core";
import type { BpeSettings } from "./definition";
import { type Splitter, splitters } from "./splitters";

export const BATCH_WORDS = 512;

const BLANK = 0x20;

/** How many of the four bytes in `quad`, from the lowest, are ASCII letters. */
function leadingLetters(quad: number): number {
  const folded = (quad & 0x5f5f5f5f) | 0;
  // A byte's top bit is set by the first sum from A on, and by the second sum after Z.
  const others = (~(folded + 0x3f3f3f3f) | (folded + 0x25252525) | quad) & 0x80808080;
  return (32 - Math.clz32((others - 1) & ~others)) >> 3;
}

/** Splits text into words, some hundreds at a time, so that they can be looked up in a loop of their own. */
export class WordBatch {
  /** Word `n` runs from `bounds[n]` up to `bounds[n + 1]`. */
  readonly bounds = new Int32Array(BATCH_WORDS + 1);
  private readonly wordEnd: Splitter;
  private readonly splitsAtLetters: boolean;

  constructor(split: BpeSettings["split"]) {
    this.wordEnd = splitters[split];
    this.splitsAtLetters = split === "gpt2" || split === "llama3";
  }

  /** Finds the next words from `start`, and gives their number. */
  fill({ bytes, view }: Utf8Buffer, start: number, end: number): number {
    const { bounds, wordEnd } = this;
    const quickEnd = this.splitsAtLetters ? end - 9 : 0;
    let count = 0;
    bounds[0] = start;
    while (start < end && count < BATCH_WORDS) {
      // Most words are a space and ASCII letters. Measuring those eight bytes at a time spares the
      // processor a wrong guess at the end of each.
      let stop = start + 1;
      if (bytes[start] === BLANK) {
        for (let letters = 8; letters === 8 && stop <= quickEnd; stop += letters) {
          const low = leadingLetters(view.getInt32(stop, true));
          letters = low + (leadingLetters(view.getInt32(stop + 4, true)) & (0 - (low >> 2)));
        }
      }
      start = stop > start + 1 && stop <= quickEnd && bytes[stop] < 0x80 ? stop : wordEnd(bytes, start, end);
      bounds[++count] = start;
    }
    return count;
  }
}
