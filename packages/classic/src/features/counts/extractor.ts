import type { IntList } from "@woodchuck/core";
import type { Numbering } from "../numbering/numbering";
import type { CountingSettings } from "./options";
import type { Tokens } from "../tokens/tokens";
import type { TokenizedLexicon } from "./lexicon";

export interface ExtractorSettings extends CountingSettings {
  readonly phrases: TokenizedLexicon;
}

/** Lists the key of every occurrence of a feature in a text, or `UNKNOWN`. The next call reuses the list. */
export type Extractor = (tokens: Tokens) => IntList;

export type ExtractorFactory = (numbering: Numbering, settings: ExtractorSettings) => Extractor;
