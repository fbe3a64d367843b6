import { type LanguageModel, option, type Option, type OptionSchema, type Resolved } from "@woodchuck/core";
import { tokenOptions } from "@woodchuck/text";

type Unset<Schema extends OptionSchema> = {
  [Name in keyof Schema]: Option<Schema[Name]["fallback"] | undefined>;
};

/** A `vocabulary` model may settle these options, so one that was left out must be told from its default. */
function unset<Schema extends OptionSchema>(schema: Schema): Unset<Schema> {
  const entries = Object.entries(schema).map(([name, { fallback, description, ...declared }]) => {
    const usual = fallback === true ? "on, except with the whitespace tokenizer" : fallback;
    const hint = typeof usual === "string" ? ` (default: ${usual})` : "";
    return [name, { ...declared, fallback: undefined, description: description + hint }];
  });
  return Object.fromEntries(entries) as Unset<Schema>;
}

function declareOptions() {
  return {
    ...unset(tokenOptions({ lowercase: false, redact: true })),
    minCount: option.integer(1, "take words seen fewer times than this as unknown", { min: 1 }),
    vocabSize: option.integer(undefined, "keep only this many of the most frequent words (default: all)", {
      min: 1,
    }),
    vocabulary: option.value<readonly string[] | LanguageModel>(
      "words",
      "the only words to know: a list of them, or another language model, whose tokenizer and preprocessing come with them",
      "a list of words without white space, or a language model",
      (value) =>
        Array.isArray(value)
          ? value.every(isWord)
          : (value as Partial<LanguageModel> | null)?.family === "language-model",
    ),
    ...unset({
      unknownClasses: option.flag(
        false,
        "predict unknown numbers and capitalised words apart from the others",
      ),
    }),
  };
}

const isWord = (word: unknown) => typeof word === "string" && /^\P{White_Space}+$/u.test(word);

/** How every language model turns text into tokens, and which of them it keeps. */
export const languageVocabularyOptions = /* @__PURE__ */ declareOptions();

export type VocabularySettings = Resolved<typeof languageVocabularyOptions>;
