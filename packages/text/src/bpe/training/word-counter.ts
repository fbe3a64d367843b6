import { Checksum, LimitError, Utf8Buffer, withRoom } from "@woodchuck/core";
import { AddedTokenFinder } from "../added-tokens";
import type { BpeSettings } from "../definition";
import { KernelCounter } from "../kernel/kernel-counter";
import { dropsSpace, isSpaceAt } from "../splitters";
import { TokenList } from "../token-list";
import { BATCH_WORDS, WordBatch } from "../word-batch";
import { type EntryMaker, MISSING, WordCache } from "../word-cache";

/** The most bytes in the different words of a corpus. Training needs memory in proportion to them. */
const MAX_WORD_BYTES = 2 ** 27;
const MAX_HELD_SPACE = 2 ** 16;
/** Stands for the number of a word where white space is no word. */
const SPACE = -2;

/** Counts the words of a corpus. Merges never cross words, so training needs nothing else from the text. */
export class WordCounter implements EntryMaker {
  readonly words = new TokenList();
  readonly checksum = new Checksum();
  counts = new Float64Array(1024);
  /** The size of the corpus. */
  bytes = 0;
  private wordBytes = 0;
  private heldSpace = "";
  private readonly utf8 = new Utf8Buffer();
  private readonly batch: WordBatch;
  private readonly numbers = new WordCache();
  private readonly entries = new Int32Array(BATCH_WORDS);
  private readonly finder: AddedTokenFinder;
  private readonly kernel?: KernelCounter;

  constructor(private readonly settings: BpeSettings) {
    this.batch = new WordBatch(settings.split);
    this.finder = new AddedTokenFinder(settings.addedTokens);
    if (settings.split === "gpt2")
      this.kernel = KernelCounter.start((text, start, end, count) => {
        const word = this.numbers.get(text, start, end, this);
        this.counts[word] += count;
      });
  }

  /** White space at the end runs on into the next passage, so it does not matter where a reader cut a file. */
  add(passage: string): void {
    const text = this.heldSpace + passage;
    let cut = text.length;
    while (cut > 0 && " \t\r\n".includes(text[cut - 1])) cut--;
    if (text.length - cut > MAX_HELD_SPACE) cut = text.length;
    this.heldSpace = text.slice(cut);
    this.count(text.slice(0, cut));
  }

  finish(): void {
    this.count(this.heldSpace);
    this.heldSpace = "";
    this.kernel?.report();
  }

  private count(text: string): void {
    const { bytes, length } = this.utf8.write(text);
    this.bytes += length;
    this.checksum.update(bytes.subarray(0, length));
    const finder = this.finder.mayMatch(text) ? this.finder : undefined;
    let start = 0;
    for (let match; (match = finder?.find(bytes, start, length)); start = match.end)
      this.countWords(start, match.start);
    this.countWords(start, length);
  }

  /** Numbers a new word. */
  entryOf({ bytes }: Utf8Buffer, start: number, end: number): number {
    if (dropsSpace(this.settings.split) && isSpaceAt(bytes, start)) return SPACE;
    this.wordBytes += end - start;
    if (this.wordBytes > MAX_WORD_BYTES)
      throw new LimitError("the different words of the text come to over 128 MiB; train on a sample of it");
    this.words.add(bytes, start, end);
    if (this.words.size > this.counts.length) this.counts = withRoom(this.counts, this.words.size);
    return this.words.size - 1;
  }

  private countWords(start: number, end: number): void {
    if (this.kernel) return this.kernel.count(this.utf8, start, end);
    const { utf8, batch, numbers, entries } = this;
    const { bounds } = batch;
    while (start < end) {
      const count = batch.fill(utf8, start, end);
      numbers.peek(utf8, bounds, count, entries);
      for (let at = 0; at < count; at++) {
        const word =
          entries[at] === MISSING ? numbers.get(utf8, bounds[at], bounds[at + 1], this) : entries[at];
        if (word !== SPACE) this.counts[word]++;
      }
      start = bounds[count];
    }
  }
}
