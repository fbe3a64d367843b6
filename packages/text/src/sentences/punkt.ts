import type { Lexicon } from "./lexicon";
import type { Usage } from "./word-usage";

const SPELLED_AS_WORD = /^\p{L}[\p{L}\p{M}.]*$/u;
const MAX_ABBREVIATION = 10;

/**
 * The abbreviation score of Kiss and Strunk (2006): the log-likelihood ratio of "a period follows this word
 * 99% of the time" to "as often as it follows any word", scaled by three factors.
 *
 *     score = 2 log (L(0.99) / L(periodRate)) · e^−length · (inner periods + 1) · length^−withoutPeriod
 */
export function abbreviationScore(
  word: string,
  { withPeriod, withoutPeriod }: Pick<Usage, "withPeriod" | "withoutPeriod">,
  periodRate: number,
): number {
  const logLikelihood = (rate: number) => withPeriod * Math.log(rate) + withoutPeriod * Math.log(1 - rate);
  const pieces = word.split(".");
  const length = [...pieces.join("")].length;
  const ratio = 2 * (logLikelihood(0.99) - logLikelihood(periodRate));
  return ratio * Math.exp(-length) * pieces.length * length ** -withoutPeriod;
}

/** The list of a lexicon that a word's usage earns it a place in, if any. */
export function listFor(
  word: string,
  usage: Usage,
  periodRate: number,
  threshold: number,
): keyof Lexicon | undefined {
  if (!SPELLED_AS_WORD.test(word)) return undefined;
  const { withPeriod, withoutPeriod, continued, beforeNumber, ended } = usage;
  if (word.length <= MAX_ABBREVIATION && withPeriod >= 2) {
    // A short word that happens to close a few sentences scores well too; what follows it gives it away.
    const scoresWell =
      abbreviationScore(word, usage, periodRate) >= threshold && (continued > 0 || 2 * ended < withPeriod);
    // The score forgives almost no missing period, which a large corpus always has.
    const seldomEnds = withPeriod >= 5 && withPeriod >= withoutPeriod && 4 * ended <= withPeriod;
    const oftenContinues = continued >= 3 && 2 * continued >= withPeriod && 4 * withPeriod >= withoutPeriod;
    if (scoresWell || seldomEnds || oftenContinues) return "abbreviations";
    if (word.length <= 4 && beforeNumber >= 3 && 4 * beforeNumber >= 3 * withPeriod) return "beforeNumbers";
  }
  const { lower, capitalAfterStop, capitalAfterOrdinal, capitalInside } = usage;
  if (capitalAfterStop >= 2 && capitalAfterStop >= 2 * capitalInside && lower > capitalInside)
    return "starters";
  if (capitalAfterOrdinal >= 3 && capitalAfterOrdinal > capitalAfterStop + lower + capitalInside / 10)
    return "afterOrdinals";
  return undefined;
}
