import {
  DataError,
  decodeModel,
  decodeUtf8,
  encodeUtf8,
  type LanguageModel,
  type Model,
  ModelFileError,
  OptionError,
  type Provenance,
  resolveOptions,
  savedArray,
  type SavedModel,
} from "@woodchuck/core";
import { nested, within } from "../features/packing";
import { NgramModel } from "../ngram/model/ngram-model";
import { CandidateFinder } from "./candidates";
import { Channel } from "./errors/channel";
import type { Rule } from "./errors/rule";
import { Lexicon } from "./lexicon";
import { NewWordModel } from "./new-words";
import {
  type CorrectionOptions,
  correctionOptions,
  type SuggestionOptions,
  suggestionOptions,
} from "./options";
import { rankByCost, type Suggestion } from "./suggestions";
import { type CorrectedText, Corrector } from "./text/corrector";
import { Proofreader } from "./text/proofreader";
import { keyOf, MAX_WORD_LENGTH, writtenLike } from "./words";

/** Rare words are misspelt more often than common ones, so a word on its own gets little credit for frequency. */
const WORD_SEARCH = { maxDistance: 4, priorPower: 0.4, margin: 6, maxChannelCost: 24 };

export interface SpellerParts {
  readonly lexicon: Lexicon;
  readonly rules: readonly Rule[];
  /** A model of the letters in the lexicon's words. */
  readonly letters: LanguageModel;
  readonly context?: LanguageModel;
}

/** A noisy-channel spelling corrector: it picks the word that maximises P(typed | word) · P(word | context). */
export class Speller implements Model {
  readonly family = "speller";
  // Built at first use, so that training and inspecting do not wait for them.
  private finder?: CandidateFinder;
  private newWords?: NewWordModel;
  private corrector?: Corrector;

  constructor(
    readonly provenance: Provenance,
    private readonly parts: SpellerParts,
  ) {}

  static fromSaved(this: void, saved: SavedModel): Speller {
    const inner = (name: string) =>
      NgramModel.fromSaved({ ...(saved.settings[name] as SavedModel), arrays: within(name, saved.arrays) });
    return new Speller(saved.provenance, {
      lexicon: Lexicon.fromSaved(saved),
      rules: parseRules(decodeUtf8(savedArray(saved, "rules", Uint8Array))),
      letters: inner("letters"),
      context: saved.settings.context ? inner("context") : undefined,
    });
  }

  toSaved(): SavedModel {
    const { lexicon, rules, letters, context } = this.parts;
    const settings: Record<string, unknown> = { ...lexicon.habits };
    const arrays = {
      ...lexicon.toArrays(),
      rules: encodeUtf8(rules.map((rule) => rule.join("\t")).join("\n")),
    };
    for (const [name, model] of Object.entries({ letters, context })) {
      if (!model) continue;
      const { arrays: innerArrays, ...description } = model.toSaved();
      settings[name] = description;
      Object.assign(arrays, nested(name, innerArrays));
    }
    return { structure: "speller", provenance: this.provenance, settings, arrays };
  }

  get wordCount(): number {
    return this.parts.lexicon.words.length;
  }

  get ruleCount(): number {
    return this.parts.rules.length;
  }

  knows(word: string): boolean {
    return this.parts.lexicon.has(keyOf(checked(word)));
  }

  /** What a word on its own may stand for, likeliest first. A known word stands for itself. */
  suggest(word: string, options: SuggestionOptions = {}): Suggestion[] {
    const { top } = resolveOptions(suggestionOptions, options);
    const { lexicon } = this.parts;
    const key = keyOf(checked(word));
    if (lexicon.has(key)) return [{ word, probability: 1 }];
    if (key.length > MAX_WORD_LENGTH || ![...key].some((letter) => lexicon.alphabet.has(letter))) return [];
    const readings = this.candidateFinder()
      .find(key, WORD_SEARCH)
      .map(({ id, cost }) => ({ word: lexicon.writtenAt(id), cost }));
    return rankByCost(readings, top).map((found) => ({ ...found, word: writtenLike(word, found.word) }));
  }

  /** Mends the misspelt words of a text, and leaves all else as it is. */
  correct(text: string, options: CorrectionOptions = {}): CorrectedText {
    return this.proofreader(options).correct([checked(text)])[0];
  }

  /** For a document that comes in parts, such as the lines of a stream. */
  proofreader({ languageModel, ...options }: CorrectionOptions = {}): Proofreader {
    const settings = resolveOptions(correctionOptions, options);
    if (
      languageModel !== undefined &&
      (languageModel as Partial<LanguageModel> | null)?.family !== "language-model"
    )
      throw new OptionError("`languageModel` must be a language model");
    const { lexicon, letters, context } = this.parts;
    const model = settings.context ? (languageModel ?? context) : undefined;
    if (!this.corrector || this.corrector.model !== model) {
      this.newWords ??= new NewWordModel(lexicon, letters);
      this.corrector = new Corrector(
        { lexicon, finder: this.candidateFinder(), newWords: this.newWords },
        model,
      );
    }
    return new Proofreader(this.corrector, settings);
  }

  private candidateFinder(): CandidateFinder {
    return (this.finder ??= new CandidateFinder(this.parts.lexicon, new Channel(this.parts.rules)));
  }
}

function checked(text: string): string {
  if (typeof text !== "string") throw new DataError(`a speller reads strings, not ${typeof text}`);
  return text;
}

function parseRules(text: string): Rule[] {
  return text.split("\n").map((line) => {
    const [intended, typed, cost] = line.split("\t");
    if (!(Number(cost) >= 0)) throw new ModelFileError("the speller's error model is damaged");
    return [intended, typed, Number(cost)];
  });
}

export const spellerLoaders = { speller: Speller.fromSaved };

/** Opens a speller from the bytes of its file. */
export function decodeSpeller(file: Uint8Array | ArrayBuffer): Speller {
  return decodeModel(file, spellerLoaders);
}
