import { IntList, StringTable, UNKNOWN, type Utf8Buffer } from "@woodchuck/core";
import type { BpeDefinition } from "../definition";
import { dropsSpace, isSpaceAt, type Splitter, splitters } from "../splitters";
import { Alphabet } from "./alphabet";
import { Merger } from "./merger";

/** A cache that holds this many words, or bytes of them, starts again. */
const MAX_CACHED_WORDS = 2 ** 18;
const MAX_CACHED_BYTES = 2 ** 22;

/** Splits text into words and merges each. Most words recur, so the tokens of each are kept. */
export class WordEncoder {
  private readonly wordEnd: Splitter;
  private readonly dropsSpace: boolean;
  private readonly alphabet: Alphabet;
  private readonly merger: Merger;

  private words = new StringTable();
  private cachedBytes = 0;
  /** The tokens of a word run from `firsts[word]` up to `firsts[word + 1]` in `ids` and `ends`. */
  private readonly firsts = new IntList();
  private readonly ids = new IntList();
  private readonly ends = new IntList();

  constructor(definition: BpeDefinition) {
    const { settings } = definition;
    this.wordEnd = splitters[settings.split];
    this.dropsSpace = dropsSpace(settings.split);
    this.alphabet = new Alphabet(definition, settings);
    this.merger = new Merger(definition.merges);
    this.firsts.push(0);
  }

  /** Appends the ids of a range of bytes to `ids`, and the start and end of each to `spans`. */
  encode(text: Utf8Buffer, from: number, to: number, ids: IntList, spans?: IntList): void {
    const { bytes } = text;
    for (let start = from, end; start < to; start = end) {
      end = this.wordEnd(bytes, start, to);
      if (this.dropsSpace && isSpaceAt(bytes, start)) continue;
      let word = this.words.lookUp(text, start, end, false);
      if (word === UNKNOWN) word = this.learn(text, start, end);
      const first = this.firsts.items[word];
      const last = this.firsts.items[word + 1];
      for (let token = first; token < last; token++) ids.push(this.ids.items[token]);
      if (spans) this.addSpans(first, last, start, spans);
    }
  }

  private addSpans(first: number, last: number, wordStart: number, spans: IntList): void {
    for (let token = first, start = wordStart; token < last; token++) {
      spans.push(start);
      start = wordStart + this.ends.items[token];
      spans.push(start);
    }
  }

  private learn(text: Utf8Buffer, start: number, end: number): number {
    if (this.words.size >= MAX_CACHED_WORDS || this.cachedBytes >= MAX_CACHED_BYTES) this.forget();
    const { ids, ends } = this.alphabet;
    this.alphabet.spell(text, start, end);
    this.merger.merge(ids, ends);
    for (let token = 0; token < ids.length; token++) {
      this.ids.push(ids.items[token]);
      this.ends.push(ends.items[token]);
    }
    this.firsts.push(this.ids.length);
    this.cachedBytes += end - start;
    return this.words.lookUp(text, start, end, true);
  }

  private forget(): void {
    this.words = new StringTable();
    this.cachedBytes = 0;
    this.firsts.length = 1;
    this.ids.clear();
    this.ends.clear();
  }
}
