import { FALSE_ALARM, HIT, isGiven, isHit, MISS, type Outcomes, VERDICTS } from "./outcomes";

export interface ClassScores {
  readonly label: string;
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  /** The number of examples that truly have the label. */
  readonly support: number;
}

/** Averages cover the labels met on either side. A ratio of nothing is 0. */
export interface Scores {
  /** The share of examples that got exactly their true labels. Abstaining counts as a mistake. */
  readonly accuracy: number;
  readonly macroPrecision: number;
  readonly macroRecall: number;
  readonly macroF1: number;
  readonly microPrecision: number;
  readonly microRecall: number;
  readonly microF1: number;
  /** In nats, or `null` without probabilities. With several labels, the mean of each label's binary loss. */
  readonly logLoss: number | null;
  /** The share of examples that got a label. */
  readonly coverage: number;
  /** The share of those that are right. */
  readonly answeredPrecision: number;
  readonly examples: number;
}

export const ratio = (part: number, whole: number) => (whole === 0 ? 0 : part / whole);

type Measure = (hits: number, misses: number, falseAlarms: number) => number;

const precision: Measure = (hits, _, falseAlarms) => ratio(hits, hits + falseAlarms);
const recall: Measure = (hits, misses) => ratio(hits, hits + misses);
export const f1: Measure = (hits, misses, falseAlarms) => ratio(2 * hits, 2 * hits + misses + falseAlarms);

/** The measure of all labels' counts pooled. `counts` says how often each event happened. */
export function micro(measure: Measure, counts: Float64Array): number {
  const pooled = [0, 0, 0];
  for (let event = 0; event < counts.length; event++) pooled[event % VERDICTS] += counts[event];
  return measure(pooled[HIT], pooled[MISS], pooled[FALSE_ALARM]);
}

/** The mean of each label's measure. Labels without events count only among the first `declared`. */
export function macro(measure: Measure, counts: Float64Array, declared = 0): number {
  let sum = 0;
  let labels = 0;
  for (let at = 0; at < counts.length; at += VERDICTS) {
    if (at >= VERDICTS * declared && counts[at + HIT] + counts[at + MISS] + counts[at + FALSE_ALARM] === 0)
      continue;
    sum += measure(counts[at + HIT], counts[at + MISS], counts[at + FALSE_ALARM]);
    labels++;
  }
  return ratio(sum, labels);
}

/** Counts of events over some examples, and the scores that follow from them. */
export class Tally {
  private readonly counts: Float64Array;
  private readonly totals = { examples: 0, right: 0, answered: 0, rightAnswers: 0, loss: 0, losses: 0 };

  /** The first `declared` labels of `outcomes` count towards the averages even if they never occur. */
  constructor(
    private readonly outcomes: Outcomes,
    includes: (example: number) => boolean = () => true,
    private readonly declared = 0,
  ) {
    this.counts = new Float64Array(VERDICTS * outcomes.labels.length);
    for (let example = 0; example < outcomes.size; example++) if (includes(example)) this.count(example);
  }

  scores(): Scores {
    const { counts, declared, totals } = this;
    return {
      accuracy: ratio(totals.right, totals.examples),
      macroPrecision: macro(precision, counts, declared),
      macroRecall: macro(recall, counts, declared),
      macroF1: macro(f1, counts, declared),
      microPrecision: micro(precision, counts),
      microRecall: micro(recall, counts),
      microF1: micro(f1, counts),
      logLoss: totals.losses > 0 ? totals.loss / totals.losses : null,
      coverage: ratio(totals.answered, totals.examples),
      answeredPrecision: ratio(totals.rightAnswers, totals.answered),
      examples: totals.examples,
    };
  }

  /** In sorted order of the labels. */
  classes(): ClassScores[] {
    const classes = this.outcomes.labels.map((label, id) => {
      const [hits, misses, falseAlarms] = this.counts.subarray(VERDICTS * id, VERDICTS * (id + 1));
      return {
        label,
        precision: precision(hits, misses, falseAlarms),
        recall: recall(hits, misses, falseAlarms),
        f1: f1(hits, misses, falseAlarms),
        support: hits + misses,
      };
    });
    return classes.sort((a, b) => (a.label < b.label ? -1 : 1));
  }

  private count(example: number): void {
    const { totals } = this;
    const events = this.outcomes.eventsOf(example);
    for (const event of events) this.counts[event]++;
    const right = Number(events.every(isHit));
    const answered = Number(events.some(isGiven));
    totals.examples++;
    totals.right += right;
    totals.answered += answered;
    totals.rightAnswers += right * answered;
    const loss = this.outcomes.losses[example];
    if (Number.isNaN(loss)) return;
    totals.loss += loss;
    totals.losses++;
  }
}
