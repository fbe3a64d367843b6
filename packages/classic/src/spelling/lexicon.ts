import {
  type Arrays,
  DataError,
  ModelFileError,
  savedArray,
  type SavedModel,
  StringTable,
  UNKNOWN,
  Vocabulary,
  withRoom,
} from "@woodchuck/core";
import type { Piece } from "./text/scan";
import { casingOf, MAX_WORD_LENGTH, writtenLike } from "./words";

/** English capitalises under a tenth of the words inside its sentences, and German about a third. */
const NOUN_CAPITALS_SHARE = 0.22;
/** A word has a capital if it is written with one this many times as often as without. */
const CAPITAL_ODDS = 20;
/** Bounds on the chance of a new word, which a word list or a tiny text would put near 1. */
const NEW_WORD_RATES = { least: 0.002, most: 0.25 };

export interface Habits {
  /** The chance that a correct word is not in the lexicon. */
  readonly newWordRate: number;
  /** Whether a capital inside a sentence means a name, and not just any noun. */
  readonly capitalsMarkNames: boolean;
}

/** The words that count as right, in the form of `keyOf`. */
export class Lexicon {
  /** −ln of each word's share of the text. */
  readonly rarities: Float64Array;
  readonly words: readonly string[];
  readonly alphabet = new Set<string>();

  constructor(
    readonly vocabulary: Vocabulary,
    /** 1 for each word that nearly always has a capital. */
    private readonly capitals: Uint8Array,
    readonly habits: Habits,
  ) {
    const total = vocabulary.counts.reduce((sum, count) => sum + count, 0);
    this.rarities = vocabulary.counts.map((count) => Math.log(total / count));
    this.words = Array.from({ length: vocabulary.size }, (_, id) => vocabulary.wordAt(id));
    for (const word of this.words) for (const letter of word) this.alphabet.add(letter);
  }

  static fromSaved(saved: SavedModel): Lexicon {
    const vocabulary = Vocabulary.fromSaved(saved);
    const { newWordRate, capitalsMarkNames } = saved.settings;
    const habits = { newWordRate: Number(newWordRate), capitalsMarkNames: capitalsMarkNames === true };
    const lexicon = new Lexicon(
      vocabulary,
      savedArray(saved, "capitals", Uint8Array, vocabulary.size),
      habits,
    );
    const sound =
      habits.newWordRate > 0 &&
      lexicon.rarities.every(Number.isFinite) &&
      lexicon.words.every((word) => word.length <= MAX_WORD_LENGTH);
    if (!sound) throw new ModelFileError("the speller's word list is damaged");
    return lexicon;
  }

  toArrays(): Arrays {
    return { ...this.vocabulary.toArrays(), capitals: this.capitals };
  }

  has(key: string): boolean {
    return this.vocabulary.idOf(key) !== UNKNOWN;
  }

  /** A word as it is written inside a sentence. */
  writtenAt(id: number): string {
    return this.capitals[id] ? writtenLike("A", this.words[id]) : this.words[id];
  }
}

/** Counts words, and notes how they use capitals. */
export class LexiconBuilder {
  readonly words = new StringTable();
  tokens = 0;
  private counts: Float64Array = new Float64Array(0);
  private lowerCounts: Float64Array = new Float64Array(0);
  /** Only capitals inside a sentence say anything about a word. */
  private capitalCounts: Float64Array = new Float64Array(0);
  private readonly listed: number[] = [];

  addSentence(pieces: readonly Piece[]): void {
    let isInside = false;
    for (const { key, text, isWord } of pieces) {
      if (!isWord) continue;
      const id = this.idOf(key);
      this.counts[id]++;
      this.tokens++;
      const casing = key === text ? "lower" : casingOf(text);
      if (casing === "lower") this.lowerCounts[id]++;
      else if (casing === "capital" && isInside) this.capitalCounts[id]++;
      isInside = true;
    }
  }

  /** Adds a word that is right however seldom the text has it. */
  addListed({ key, text }: Piece): void {
    const id = this.idOf(key);
    this.listed.push(id);
    if (casingOf(text) === "lower") this.lowerCounts[id]++;
    else this.capitalCounts[id]++;
  }

  finish(minCount: number): Lexicon {
    const { counts, lowerCounts, capitalCounts, tokens } = this;
    const sum = (numbers: Float64Array) => numbers.reduce((total, count) => total + count, 0);
    // Good and Turing: new words are about as common as those that only just got in.
    const rareShare = sum(counts.filter((count) => count <= minCount)) / tokens;
    const habits = {
      newWordRate: Math.min(NEW_WORD_RATES.most, Math.max(NEW_WORD_RATES.least, rareShare)),
      capitalsMarkNames: sum(capitalCounts) <= NOUN_CAPITALS_SHARE * tokens,
    };
    for (const id of this.listed) counts[id] = Math.max(counts[id], minCount);
    const { vocabulary, newIds } = Vocabulary.fromCounts(this.words, counts, { minCount });
    if (vocabulary.size === 0) throw new DataError(`no word occurs ${minCount} times; lower \`minCount\``);
    const capitals = new Uint8Array(vocabulary.size);
    newIds.forEach((newId, id) => {
      if (newId !== UNKNOWN && capitalCounts[id] > CAPITAL_ODDS * lowerCounts[id]) capitals[newId] = 1;
    });
    return new Lexicon(vocabulary, capitals, habits);
  }

  private idOf(key: string): number {
    const id = this.words.add(key);
    if (id >= this.counts.length) {
      this.counts = withRoom(this.counts, id + 1);
      this.lowerCounts = withRoom(this.lowerCounts, id + 1);
      this.capitalCounts = withRoom(this.capitalCounts, id + 1);
    }
    return id;
  }
}
