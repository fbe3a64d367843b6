import {
  type Arrays,
  type Model,
  ModelFileError,
  savedArray,
  type SavedModel,
  StringTable,
  UNKNOWN,
} from "@woodchuck/core";
import type { Token } from "../tokenizers/tokenize";
import { Joiner, type Rule } from "./joiner";
import { PhraseEncoder } from "./phrase-encoder";

export const SEPARATOR = "_";

/** The words of `new york` or of `new_york`, with spaces between them. A class token keeps its underscores. */
export const withSpaces = (phrase: string) =>
  /\s/.test(phrase.trim()) ? phrase : phrase.replace(/(?<=[^_])_(?=[^_])/g, " ");

export interface ScoredRule extends Rule {
  /** NaN for a phrase that the user gave. */
  readonly score: number;
}

export interface Phrase {
  readonly phrase: string;
  /** Its tokens in the training text, not counting those that went into a longer phrase. */
  readonly count: number;
  /** Its NPMI. A phrase that the user gave has none. */
  readonly score?: number;
}

/** The phrases that a model joins into single tokens, round by round. */
export class Phrases {
  private joiners: Joiner[] | undefined;

  constructor(
    /** The phrases and their parts. */
    readonly symbols: StringTable,
    private readonly counts: Float64Array,
    private readonly rounds: readonly (readonly ScoredRule[])[],
  ) {}

  /** Keeps only those of a corpus's `types` that the rules use. */
  static fromRules(types: StringTable, counts: Float64Array, rounds: ScoredRule[][]): Phrases {
    const used = [...new Set(rounds.flat().flatMap(({ parts, phrase }) => [phrase, ...parts]))];
    const symbolOf = new Int32Array(types.size);
    used.forEach((type, symbol) => (symbolOf[type] = symbol));
    const renumber = ({ parts, phrase, score }: ScoredRule) => ({
      parts: parts.map((type) => symbolOf[type]),
      phrase: symbolOf[phrase],
      score,
    });
    return new Phrases(
      types.select(used),
      Float64Array.from(used, (type) => counts[type] ?? 0),
      rounds.map((rules) => rules.map(renumber)),
    );
  }

  /** The phrases of a saved model, if it has any. */
  static fromSaved(saved: Pick<SavedModel, "arrays">): Phrases | undefined {
    if (!("phrases.rules" in saved.arrays)) return undefined;
    const symbols = StringTable.fromArrays(
      savedArray(saved, "phrases.bytes", Uint8Array),
      savedArray(saved, "phrases.offsets", Int32Array),
    );
    const records = savedArray(saved, "phrases.rules", Int32Array);
    const rounds: ScoredRule[][] = [];
    let at = 0;
    for (const score of savedArray(saved, "phrases.scores", Float64Array)) {
      const [round, length] = [records[at++], records[at++]];
      const ids = records.subarray(at, (at += length));
      const fits = round >= 0 && round <= rounds.length && length > 2 && at <= records.length;
      if (!fits || ids.some((id) => id < 0 || id >= symbols.size))
        throw new ModelFileError("the list of phrases is damaged");
      (rounds[round] ??= []).push({ phrase: ids[0], parts: Array.from(ids.subarray(1)), score });
    }
    return new Phrases(symbols, savedArray(saved, "phrases.counts", Float64Array, symbols.size), rounds);
  }

  /** A rule's record is its round, the number of symbols that follow, its phrase and its parts. */
  toArrays(): Arrays {
    const { bytes, offsets } = this.symbols.toArrays();
    const records = this.rounds.flatMap((rules, round) =>
      rules.flatMap(({ phrase, parts }) => [round, 1 + parts.length, phrase, ...parts]),
    );
    return {
      "phrases.bytes": bytes,
      "phrases.offsets": offsets,
      "phrases.counts": this.counts,
      "phrases.rules": Int32Array.from(records),
      "phrases.scores": Float64Array.from(this.rounds.flat(), ({ score }) => score),
    };
  }

  /** From the most frequent. A phrase that several rules make has the score of the first. */
  list(): Phrase[] {
    const scores = new Map<number, number>();
    for (const { phrase, score } of this.rounds.flat()) if (!scores.has(phrase)) scores.set(phrase, score);
    return Array.from(scores, ([symbol, score]) => ({
      phrase: this.symbols.at(symbol),
      count: this.counts[symbol],
      ...(!Number.isNaN(score) && { score }),
    })).sort((a, b) => b.count - a.count);
  }

  /** Joins symbols in place, as `Joiner` does, through every round. */
  join(ids: Int32Array, ends?: Int32Array): Int32Array {
    this.joiners ??= this.rounds.map((rules) => new Joiner(rules));
    for (const joiner of this.joiners) ids = joiner.join(ids, ends);
    return ids;
  }

  /** A phrase's offsets cover all its words. */
  joinTokens(tokens: readonly Token[]): Token[] {
    const lasts = Int32Array.from(tokens, (_, at) => at);
    const ids = Int32Array.from(tokens, ({ text }) => this.symbols.idOf(text));
    return Array.from(this.join(ids, lasts), (id, at) => {
      const first = tokens[at === 0 ? 0 : lasts[at - 1] + 1];
      return id === UNKNOWN
        ? first
        : { text: this.symbols.at(id), start: first.start, end: tokens[lasts[at]].end };
    });
  }

  encoder(): PhraseEncoder {
    return new PhraseEncoder(this);
  }

  /** The phrase that is made of just the tokens of `text`, if there is one. */
  spell(text: string, split: (text: string) => readonly Token[]): string | undefined {
    const tokens = split(withSpaces(text));
    const phrase = tokens.map(({ text }) => text).join(SEPARATOR);
    return tokens.length > 1 && this.symbols.idOf(phrase) !== UNKNOWN ? phrase : undefined;
  }
}

/** The phrases that a model joins, from the most frequent. */
export function phrasesOf(model: Model): Phrase[] {
  return Phrases.fromSaved(model.toSaved())?.list() ?? [];
}
