import { argmax, indices, type StringTable } from "@woodchuck/core";
import type { EncodedColumn } from "../corpus/tagged-corpus";
import { formOf, hasDigit } from "../corpus/word-form";

/** Bounds the memory that a long run of new words can take. */
const MAX_REMEMBERED = 2 ** 18;
const LONGEST_REMEMBERED = 40;

interface Entry {
  readonly form: string;
  readonly id: number;
  readonly hasDigit: boolean;
}

/** The training words, and the commonest tag of each. */
export class Lexicon {
  private readonly remembered = new Map<string, Entry>();

  constructor(
    readonly words: StringTable,
    /** For each word and then for an unknown one, an index into the data's tags. */
    readonly commonestTags: Int32Array,
    readonly redact: boolean,
  ) {}

  static count(words: EncodedColumn, tags: EncodedColumn, redact: boolean): Lexicon {
    const size = words.strings.size;
    // Each word's tokens are chained together, so that one row of counts serves all words.
    const last = new Int32Array(size).fill(-1);
    const earlier = new Int32Array(words.ids.length);
    const counts = new Int32Array(tags.strings.size);
    for (let token = 0; token < earlier.length; token++) {
      earlier[token] = last[words.ids[token]];
      last[words.ids[token]] = token;
      counts[tags.ids[token]]++;
    }
    const commonest = indices(size + 1).fill(argmax(counts));
    counts.fill(0);
    for (let word = 0; word < size; word++) {
      let best = tags.ids[last[word]];
      for (let token = last[word]; token >= 0; token = earlier[token])
        if (++counts[tags.ids[token]] >= counts[best]) best = tags.ids[token];
      for (let token = last[word]; token >= 0; token = earlier[token]) counts[tags.ids[token]] = 0;
      commonest[word] = best;
    }
    return new Lexicon(words.strings, commonest, redact);
  }

  lookUp(word: string): Entry {
    return this.remembered.get(word) ?? this.find(word);
  }

  private find(word: string): Entry {
    const form = formOf(word, this.redact);
    const entry = { form, id: this.words.idOf(form), hasDigit: hasDigit(word) };
    if (word.length > LONGEST_REMEMBERED) return entry;
    if (this.remembered.size >= MAX_REMEMBERED) this.remembered.clear();
    // A slice keeps the whole text that it was cut from alive, so what is remembered is a copy.
    const copy = word.length < 13 ? word : [...word].join("");
    this.remembered.set(copy, form === word ? { form: copy, id: entry.id, hasDigit: entry.hasDigit } : entry);
    return entry;
  }
}
