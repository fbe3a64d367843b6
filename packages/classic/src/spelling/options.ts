import {
  type Controls,
  datasheetOptions,
  type Given,
  type LanguageModel,
  option,
  type Resolved,
  type Source,
} from "@woodchuck/core";
import type { Misspelling } from "./errors/rule";

export const spellerOptions = /* @__PURE__ */ (() => ({
  order: option.integer(3, "order of the n-gram model that gives context; 1 is none", { min: 1, max: 3 }),
  minCount: option.integer(1, "words seen fewer times do not count as right", { min: 1 }),
  dictionary: option.value<Readonly<Record<string, readonly string[]>>>(
    "lexicon",
    "a list of further words that are right",
    "an object whose values are lists of words",
    (value) =>
      typeof value === "object" &&
      value !== null &&
      Object.values(value).every(
        (list) => Array.isArray(list) && list.every((word) => typeof word === "string"),
      ),
  ),
  ...datasheetOptions,
}))();

export type SpellerOptions = Given<typeof spellerOptions> &
  Controls & {
    /** Pairs to learn the error model from. Without them, it has only general rules. */
    misspellings?: Source<Misspelling>;
  };

export const suggestionOptions = /* @__PURE__ */ (() => ({
  top: option.integer(5, "how many suggestions to give for a word", { min: 1 }),
}))();

export type SuggestionOptions = Given<typeof suggestionOptions>;

export const correctionOptions = /* @__PURE__ */ (() => ({
  ...suggestionOptions,
  context: option.flag(true, "weigh each word by its neighbours"),
  realWords: option.flag(true, "replace a known word where its neighbours speak strongly for another"),
  names: option.flag(false, "check capitalised words like any others"),
  caution: option.number(0, "further evidence that a change needs, in nats; below 0, more is changed", {
    min: -20,
    max: 20,
  }),
}))();

export type CorrectionSettings = Resolved<typeof correctionOptions>;

export type CorrectionOptions = Given<typeof correctionOptions> & {
  /** Gives the context, in place of the speller's own n-grams. It is shown words in lower case. */
  languageModel?: LanguageModel;
};
