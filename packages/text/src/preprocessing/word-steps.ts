import { isNumber, NUMBER_TOKEN } from "../normalization/classes";
import { toForm } from "../normalization/forms";
import { stemmerFor } from "../stems/stem";
import type { Preprocessing } from "./options";

export type WordStep = (word: string) => string;

/** What `settings` do to each token, as one function, or `undefined` if they do nothing. */
export function wordStepsFor(settings: Preprocessing): WordStep | undefined {
  const steps: WordStep[] = [];
  if (settings.numberClass) steps.push((word) => (isNumber(word) ? NUMBER_TOKEN : word));
  if (settings.stemmer !== "none") {
    const stemmer = stemmerFor(settings.stemmer);
    // Porter's rules leave nothing of "s", and a token cannot be empty.
    steps.push((word) => stemmer(word.toLowerCase()) || word);
    if (settings.normalize === "nfd" || settings.normalize === "nfkd")
      steps.push((word) => toForm(word, "NFD"));
  }
  // Other tools' files, and n-grams, put spaces between tokens.
  if (settings.tokenizer === "chars" || settings.pattern !== undefined)
    steps.push((word) => word.replace(/\p{White_Space}/gu, "▁"));
  return steps.length === 0 ? undefined : (word) => steps.reduce((result, step) => step(result), word);
}
