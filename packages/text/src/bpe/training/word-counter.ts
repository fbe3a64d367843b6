import { Checksum, LimitError, StringTable, Utf8Buffer, withRoom } from "@woodchuck/core";
import { AddedTokenFinder } from "../added-tokens";
import type { BpeSettings } from "../definition";
import { dropsSpace, isSpaceAt, splitters } from "../splitters";

/** The most bytes in the different words of a corpus. Training needs memory in proportion to them. */
const MAX_WORD_BYTES = 2 ** 27;
const MAX_HELD_SPACE = 2 ** 16;

/** Counts the words of a corpus. Merges never cross words, so training needs nothing else from the text. */
export class WordCounter {
  readonly words = new StringTable();
  readonly checksum = new Checksum();
  counts = new Float64Array(1024);
  /** The size of the corpus. */
  bytes = 0;
  private wordBytes = 0;
  private heldSpace = "";
  private readonly utf8 = new Utf8Buffer();
  private readonly finder: AddedTokenFinder | undefined;

  constructor(private readonly settings: BpeSettings) {
    if (settings.addedTokens.length > 0) this.finder = new AddedTokenFinder(settings.addedTokens);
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
  }

  private count(text: string): void {
    const { bytes, length } = this.utf8.write(text);
    this.bytes += length;
    this.checksum.update(bytes.subarray(0, length));
    let start = 0;
    for (let match; (match = this.finder?.find(bytes, start, length)); start = match.end)
      this.countWords(start, match.start);
    this.countWords(start, length);
  }

  private countWords(from: number, to: number): void {
    const { utf8, words } = this;
    const wordEnd = splitters[this.settings.split];
    const skipsSpace = dropsSpace(this.settings.split);
    for (let start = from, end; start < to; start = end) {
      end = wordEnd(utf8.bytes, start, to);
      if (skipsSpace && isSpaceAt(utf8.bytes, start)) continue;
      const known = words.size;
      const word = words.lookUp(utf8, start, end, true);
      if (word === known) this.makeRoom(end - start);
      this.counts[word]++;
    }
  }

  private makeRoom(length: number): void {
    this.counts = withRoom(this.counts, this.words.size);
    this.wordBytes += length;
    if (this.wordBytes > MAX_WORD_BYTES)
      throw new LimitError("the different words of the text come to over 128 MiB; train on a sample of it");
  }
}
