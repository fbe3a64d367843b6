import { IntList, type Utf8Buffer, withRoom } from "@woodchuck/core";
import type { BpeDefinition } from "../definition";
import { dropsSpace, isSpaceAt } from "../splitters";
import { BATCH_WORDS, WordBatch } from "../word-batch";
import { type EntryMaker, MISSING, WordCache } from "../word-cache";
import { Alphabet } from "./alphabet";
import { Merger } from "./merger";

/** The cache starts again once its words come to this many bytes. */
const MAX_CACHED_BYTES = 2 ** 22;

/**
 * Splits text into words and merges each. Most words recur, so each has an entry in a cache: the id, if the
 * word is one token, or else a negative number whose complement is the place of its tokens in `pieces`.
 */
export class WordEncoder implements EntryMaker {
  private readonly batch: WordBatch;
  private readonly dropsSpace: boolean;
  private readonly alphabet: Alphabet;
  private readonly merger: Merger;
  private readonly entries = new Int32Array(BATCH_WORDS);

  private cache = new WordCache();
  private cachedBytes = 0;
  /** For each word: the number of its tokens, and then the id and the end of each. Place 0 would be `MISSING`. */
  private readonly pieces = new IntList();

  constructor(definition: BpeDefinition) {
    const { settings } = definition;
    this.batch = new WordBatch(settings.split);
    this.dropsSpace = dropsSpace(settings.split);
    this.alphabet = new Alphabet(definition, settings);
    this.merger = new Merger(definition.merges);
    this.pieces.length = 1;
  }

  /** Appends the ids of a range of bytes to `ids`, and the start and end of each to `spans`. */
  encode(text: Utf8Buffer, start: number, end: number, ids: IntList, spans?: IntList): void {
    const { batch, entries } = this;
    // Three bytes to a token is usual, and room for that spares most copying.
    ids.items = withRoom(ids.items, ids.length + Math.ceil((end - start) / 3));
    this.cache.expect(end - start);
    while (start < end) {
      if (this.cachedBytes > MAX_CACHED_BYTES) this.forget();
      const count = batch.fill(text, start, end);
      this.cache.peek(text, batch.bounds, count, entries);
      ids.items = withRoom(ids.items, ids.length + batch.bounds[count] - start);
      this.findMissing(text, count);
      this.addIds(count, ids);
      if (spans) this.addSpans(count, spans);
      start = batch.bounds[count];
    }
  }

  entryOf(text: Utf8Buffer, start: number, end: number): number {
    const { alphabet, pieces } = this;
    const { ids, ends } = alphabet;
    this.cachedBytes += end - start;
    if (this.dropsSpace && isSpaceAt(text.bytes, start)) ids.clear();
    else {
      alphabet.spell(text, start, end);
      this.merger.merge(ids, ends);
    }
    if (ids.length === 1) return ids.items[0];
    const place = pieces.length;
    pieces.push(ids.length);
    for (let token = 0; token < ids.length; token++) {
      pieces.push(ids.items[token]);
      pieces.push(ends.items[token]);
    }
    return ~place;
  }

  private findMissing(text: Utf8Buffer, count: number): void {
    const { entries, cache } = this;
    const { bounds } = this.batch;
    for (let word = 0; word < count; word++)
      if (entries[word] === MISSING) entries[word] = cache.get(text, bounds[word], bounds[word + 1], this);
  }

  private addIds(count: number, ids: IntList): void {
    const { entries } = this;
    const pieces = this.pieces.items;
    const { items } = ids;
    let { length } = ids;
    for (let word = 0; word < count; word++) {
      const entry = entries[word];
      if (entry >= 0) items[length++] = entry;
      else {
        for (let left = pieces[~entry], at = ~entry + 1; left > 0; left--, at += 2)
          items[length++] = pieces[at];
      }
    }
    ids.length = length;
  }

  private addSpans(count: number, spans: IntList): void {
    const { bounds } = this.batch;
    const pieces = this.pieces.items;
    for (let word = 0; word < count; word++) {
      const entry = this.entries[word];
      const tokens = entry >= 0 ? 1 : pieces[~entry];
      for (let token = 1, start = bounds[word]; token <= tokens; token++) {
        spans.push(start);
        start = token === tokens ? bounds[word + 1] : bounds[word] + pieces[~entry + 2 * token];
        spans.push(start);
      }
    }
  }

  private forget(): void {
    this.cache = new WordCache();
    this.cachedBytes = 0;
    this.pieces.length = 1;
  }
}
