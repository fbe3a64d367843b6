import { argmax, topIndices } from "@woodchuck/core";
import type { TagSet } from "../corpus/tagged-corpus";
import type { TransitionSource } from "../lattice/transitions";
import type { CountTable } from "./count-table";
import type { HmmCounts } from "./counts";

/** Each pair of states that is told apart takes a row of scores. Past this many scores, the rarest are not. */
const MOST_TRIGRAM_SCORES = 2 ** 22;
/** What followed a pair of states that was seen less often than this says too little to earn a row. */
const FEWEST_SIGHTINGS = 20;

/**
 * The probability of a state after those before it, as in Brants's TnT:
 *
 *     P(c | a, b) = λ₁ f(c) + λ₂ f(c | b) + λ₃ f(c | a, b)
 *
 * where f is a relative frequency. After a rare or unseen pair, f(c | b) stands in for f(c | a, b). Illegal
 * transitions get nothing, and the others are scaled to sum to 1.
 */
export class TransitionModel implements TransitionSource {
  /** The lattice's tags are this model's states. */
  readonly tagCount: number;
  /** f(c), with one added to each count so that every legal transition is possible. */
  readonly priors: Float64Array;
  /** λ₁, λ₂ and λ₃. */
  readonly weights: readonly number[];
  private readonly bigrams: CountTable;
  private readonly trigrams: CountTable;
  /** The tag of each state, and then of the boundary. */
  readonly answers: Int32Array;
  /** 1 for each cell of `bigrams` whose trigrams are used. */
  private readonly toldApart: Uint8Array;

  constructor(
    { bigrams, trigrams }: HmmCounts,
    readonly order: 1 | 2,
    stateTags: Int32Array,
    private readonly tagSet: TagSet,
  ) {
    this.bigrams = bigrams;
    this.trigrams = trigrams;
    this.tagCount = stateTags.length;
    this.answers = Int32Array.of(...stateTags, tagSet.size);
    // Every state that is entered is also left, so the rows' totals are the counts of single states.
    const total = sumOf(bigrams.totals) + bigrams.rowCount;
    this.priors = bigrams.totals.map((count) => (count + 1) / total);
    this.weights = deletedInterpolation(bigrams, trigrams, order);
    this.toldApart = new Uint8Array(bigrams.cellCount);
    for (const pair of topIndices(
      trigrams.totals,
      Math.floor(MOST_TRIGRAM_SCORES / bigrams.rowCount),
      FEWEST_SIGHTINGS,
    ))
      this.toldApart[pair] = 1;
  }

  tellsApart(last: number, beforeLast: number): boolean {
    const pair = this.bigrams.cellAt(beforeLast, last);
    return pair >= 0 && this.toldApart[pair] === 1;
  }

  fill(row: Float64Array, last: number, beforeLast: number): void {
    const { bigrams, trigrams, priors, answers: tags } = this;
    const [unigram, bigram, trigram] = this.weights;
    for (let next = 0; next < row.length; next++) row[next] = unigram * priors[next];
    if (beforeLast >= 0 && this.tellsApart(last, beforeLast)) {
      const pair = bigrams.cellAt(beforeLast, last);
      bigrams.addRow(last, bigram / bigrams.totals[last], row);
      trigrams.addRow(pair, trigram / trigrams.totals[pair], row);
    } else bigrams.addRow(last, (bigram + trigram) / bigrams.totals[last], row);

    const { mayFollow, size } = this.tagSet;
    const legal = tags[last] * (size + 1);
    let sum = 0;
    for (let next = 0; next < row.length; next++) sum += row[next] *= mayFollow[legal + tags[next]];
    for (let next = 0; next < row.length; next++)
      row[next] = row[next] > 0 ? Math.log(row[next] / sum) : -Infinity;
  }
}

const sumOf = (counts: Iterable<number>) => {
  let sum = 0;
  for (const count of counts) sum += count;
  return sum;
};

/** A relative frequency, with the occurrence in hand taken out of the counts. */
const leftOut = (count: number, total: number) => (total > 1 ? (count - 1) / (total - 1) : 0);

/**
 * Each occurrence of the longest n-grams votes for the order that would predict it best had it not been
 * counted. A tie goes to the lower order, and each order starts with one vote so that none has no weight.
 */
function deletedInterpolation(bigrams: CountTable, trigrams: CountTable, order: 1 | 2): number[] {
  const votes = [1, 1, order - 1];
  const tokens = sumOf(bigrams.totals);
  const longest = order === 1 ? bigrams : trigrams;
  const estimates = new Float64Array(3);
  longest.cellRows().forEach((context, cell) => {
    const next = longest.columns[cell];
    const last = order === 1 ? context : bigrams.columns[context];
    const pair = bigrams.cellAt(last, next);
    estimates[0] = leftOut(bigrams.totals[next], tokens);
    estimates[1] = pair < 0 ? 0 : leftOut(bigrams.counts[pair], bigrams.totals[last]);
    if (order === 2) estimates[2] = leftOut(trigrams.counts[cell], trigrams.totals[context]);
    votes[argmax(estimates)] += longest.counts[cell];
  });
  return votes.map((count) => count / sumOf(votes));
}
