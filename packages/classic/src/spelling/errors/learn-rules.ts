import { align } from "@woodchuck/text";
import { type Misspelling, PLAIN_COSTS, type Rule, withEdges } from "./rule";

/** The most letters on either side of a rule. */
const LONGEST_PIECE = 4;
/** How many sightings of a piece the general rules are worth. */
const PRIOR_WEIGHT = 5;
/** Taken from every count, which drops the rules that have next to no support. */
const DISCOUNT = 0.1;
/** A pair with more edits per letter than this is another word, and no misspelling. */
const MOST_EDITS_PER_LETTER = 0.5;

/**
 * Learns P(typed piece | intended piece) from aligned pairs (Brill and Moore 2000). Each edit is counted alone
 * and with the letters around it. The general rules are the prior, so a few pairs do no harm.
 */
export class RuleLearner {
  pairs = 0;
  /** How often each piece was meant. */
  private readonly chances = new Map<string, number>();
  /** How often each piece was typed for another, under both, joined by a tab. */
  private readonly slips = new Map<string, number>();

  /** Takes a pair in the lexicon's form, as `weight` sightings. One that is equal or far apart teaches nothing. */
  add({ right, wrong }: Misspelling, weight: number): void {
    const increase = (counts: Map<string, number>, key: string) =>
      counts.set(key, (counts.get(key) ?? 0) + weight);
    const [intended, typed] = [withEdges(right), withEdges(wrong)];
    const { distance, steps } = align(intended, typed, { transpositions: "restricted" });
    if (distance === 0 || distance > Math.max(1, MOST_EDITS_PER_LETTER * right.length)) return;
    this.pairs++;
    const letters = [...intended];
    for (let start = 1; start < letters.length; start++) increase(this.chances, "");
    for (let start = 0; start < letters.length; start++) {
      const last = Math.min(letters.length, start + LONGEST_PIECE);
      for (let end = start, piece = ""; end < last; end++) increase(this.chances, (piece += letters[end]));
    }
    steps.forEach(({ sourceStart, targetStart }, first) => {
      for (let last = first; last < steps.length; last++) {
        const meant = intended.slice(sourceStart, steps[last].sourceEnd);
        const written = typed.slice(targetStart, steps[last].targetEnd);
        if (Math.max(lengthOf(meant), lengthOf(written)) > LONGEST_PIECE) break;
        if (meant !== written && (meant !== "" || last === first))
          increase(this.slips, `${meant}\t${written}`);
      }
    });
  }

  /** P(typed | intended) = (count − discount + weight · prior) / (chances + weight) */
  finish(general: readonly Rule[]): Rule[] {
    const priors = new Map<string, number>();
    for (const [intended, typed, cost] of general) {
      const key = `${intended}\t${typed}`;
      priors.set(key, Math.max(priors.get(key) ?? 0, Math.exp(-cost)));
    }
    const rules: Rule[] = [];
    for (const key of new Set([...priors.keys(), ...this.slips.keys()])) {
      const [intended, typed] = key.split("\t");
      const count = Math.max(0, (this.slips.get(key) ?? 0) - DISCOUNT);
      const chances = this.chances.get(intended) ?? 0;
      const cost = -Math.log((count + PRIOR_WEIGHT * (priors.get(key) ?? 0)) / (chances + PRIOR_WEIGHT));
      if (cost < 2 * PLAIN_COSTS.substitute) rules.push([intended, typed, Math.max(0, +cost.toFixed(2))]);
    }
    return rules;
  }
}

const lengthOf = (piece: string) => [...piece].length;
