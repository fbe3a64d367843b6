import { option, type Resolved } from "@woodchuck/core";
import type { BpeTokenizer } from "../bpe/bpe-tokenizer";
import { normalizationOptions } from "../normalization/normalize";
import { stemmerOption } from "../stems/stem";
import { type TokenizerName, tokenizerOptions } from "../tokenizers/tokenize";

interface Defaults {
  lowercase: boolean;
  redact?: boolean;
  straightenQuotes?: boolean;
}

/** The options that need no vocabulary, in the order that they apply. */
export function tokenOptions({ lowercase, redact = false, straightenQuotes = true }: Defaults) {
  return {
    ...normalizationOptions({ lowercase, straightenQuotes }),
    redact: option.flag(redact, "replace e-mail addresses and runs of five or more digits with class tokens"),
    ...tokenizerOptions,
    tokenizer: option.orModel<TokenizerName, BpeTokenizer>(tokenizerOptions.tokenizer, "tokenizer"),
    numberClass: option.flag(false, "replace every number with _number_"),
    stemmer: stemmerOption("none"),
  };
}

/** A model's preprocessing options, with the defaults that its kind wants. */
export function preprocessingOptions(defaults: Defaults) {
  return {
    ...tokenOptions(defaults),
    rareClass: option.flag(false, "replace unseen words, and those under the minimum count, with _rare_"),
  };
}

export type Preprocessing = Resolved<ReturnType<typeof preprocessingOptions>>;
