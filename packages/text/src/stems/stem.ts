import { loadSnowball } from "#text-runtime";
import { BackendError, option, resolveOptions } from "@woodchuck/core";
import { toForm } from "../normalization/forms";
import { checkText } from "../tokenizers/tokenize";
import { porterStemmer } from "./porter";

// prettier-ignore
const SNOWBALL_LANGUAGES = [
  "arabic", "armenian", "danish", "dutch", "finnish", "french", "german", "greek", "hindi", "hungarian",
  "indonesian", "irish", "italian", "lithuanian", "nepali", "norwegian", "portuguese", "romanian", "russian",
  "serbian", "spanish", "swedish", "tamil", "turkish",
] as const;

export type SnowballLanguage = (typeof SNOWBALL_LANGUAGES)[number];
export type StemmerName = "porter" | "porter-revised" | SnowballLanguage;
export type Stemmer = (word: string) => string;

/** The option that chooses a stemmer. Where stemming is optional, its fallback is `none`. */
export function stemmerOption<const Fallback extends "none" | "porter">(fallback: Fallback) {
  const names = new Set([fallback, "porter", "porter-revised", ...SNOWBALL_LANGUAGES] as const);
  return option.choice<Fallback | StemmerName>(
    fallback,
    [...names],
    "the stemmer: for English, Porter's 1980 paper or his revised code; for other languages, Snowball",
  );
}

/** Snowball copies a word at each change, which is quadratic. Nothing longer than this is a word. */
const LONGEST_SNOWBALL_WORD = 256;

const stemmers = /* @__PURE__ */ new Map<StemmerName, Stemmer>();

/** Supplies a language's stemmer from `@orama/stemmers` where it cannot be loaded on demand: in a bundle. */
export function addStemmer(language: SnowballLanguage, stemmer: Stemmer): void {
  resolveOptions({ language: option.choice(language, SNOWBALL_LANGUAGES, "") }, { language });
  stemmers.set(language, guarded(stemmer));
}

/** Snowball's rules are written for composed accents. */
const guarded = (stemmer: Stemmer) => (word: string) =>
  word.length > LONGEST_SNOWBALL_WORD ? word : stemmer(toForm(word, "NFC"));

/** A stemmer of lower-case words. */
export function stemmerFor(name: StemmerName): Stemmer {
  let stemmer = stemmers.get(name);
  if (!stemmer) stemmers.set(name, (stemmer = openStemmer(name)));
  return stemmer;
}

function openStemmer(name: StemmerName): Stemmer {
  resolveOptions({ stemmer: stemmerOption("porter") }, { stemmer: name });
  if (name === "porter") return porterStemmer("paper");
  if (name === "porter-revised") return porterStemmer("revised");
  const specifier = `@orama/stemmers/${name === "hindi" ? "indian" : name}`;
  const stemmer = loadSnowball(specifier);
  if (stemmer) return guarded(stemmer);
  throw new BackendError(
    `the ${name} stemmer is not loaded; import { stemmer } from "${specifier}" and call addStemmer("${name}", stemmer) first`,
  );
}

/** The stem of a word, in lower case. The default is Porter's algorithm as his 1980 paper gives it. */
export function stem(word: string, stemmer: StemmerName = "porter"): string {
  checkText(word);
  return stemmerFor(stemmer)(word.toLowerCase());
}
