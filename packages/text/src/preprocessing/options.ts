import { option, type Resolved } from "@woodchuck/core";
import { normalizationOptions } from "../normalization/normalize";
import { stemmerOption } from "../stems/stem";
import { tokenizerOptions } from "../tokenizers/tokenize";

interface Defaults {
  lowercase: boolean;
  redact: boolean;
  straightenQuotes?: boolean;
}

/** The preprocessing options, in the order that they apply, with the defaults that a kind of model wants. */
export function preprocessingOptions({ lowercase, redact, straightenQuotes = true }: Defaults) {
  return {
    ...normalizationOptions({ lowercase, straightenQuotes }),
    redact: option.flag(redact, "replace e-mail addresses and runs of five or more digits with class tokens"),
    ...tokenizerOptions,
    numberClass: option.flag(false, "replace every number with _number_"),
    stemmer: stemmerOption("none"),
    rareClass: option.flag(false, "replace unseen words, and those under the minimum count, with _rare_"),
  };
}

export type Preprocessing = Resolved<ReturnType<typeof preprocessingOptions>>;
