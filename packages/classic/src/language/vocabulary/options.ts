import { option, type Option, type Resolved } from "@woodchuck/core";
import { Preprocessor, tokenOptions } from "@woodchuck/text";

const unlessPretokenized = ({ description, ...flag }: Option<boolean>): Option<boolean | undefined> => ({
  ...flag,
  fallback: undefined,
  description: `${description} (default: on, except with the whitespace tokenizer)`,
});

function declareOptions() {
  const text = tokenOptions({ lowercase: false });
  return {
    ...text,
    straightenQuotes: unlessPretokenized(text.straightenQuotes),
    redact: unlessPretokenized(text.redact),
    minCount: option.integer(1, "take words seen fewer times than this as unknown", { min: 1 }),
    vocabSize: option.integer(undefined, "keep only this many of the most frequent words (default: all)", {
      min: 1,
    }),
    vocabulary: option.value<readonly string[]>(
      "words",
      "the only words to know: a list of them, or another language model's",
      "a list of words without white space",
      (words) => Array.isArray(words) && words.every((word) => typeof word === "string" && isWord(word)),
    ),
    unknownClasses: option.flag(false, "predict unknown numbers and capitalised words apart from the others"),
  };
}

const isWord = (word: string) => /^\P{White_Space}+$/u.test(word);

/** How every language model turns text into tokens, and which of them it keeps. */
export const languageVocabularyOptions = /* @__PURE__ */ declareOptions();

export type VocabularySettings = Resolved<typeof languageVocabularyOptions>;

/**
 * A language model can recite its text, so it redacts. Text split at white space has been
 * prepared already, and must give the same tokens as in other tools, so it is left as it is.
 */
export function preprocessorFor(settings: Partial<VocabularySettings>): Preprocessor {
  const isRaw = settings.tokenizer !== "whitespace";
  const { redact = isRaw, straightenQuotes = isRaw } = settings;
  return Preprocessor.fromOptions({ ...settings, redact, straightenQuotes }, true);
}
