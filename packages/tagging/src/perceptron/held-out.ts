import type { ProgressMeter } from "@woodchuck/core";
import type { TaggedCorpus } from "../corpus/tagged-corpus";
import { ForwardBackward } from "../lattice/forward-backward";
import { Lattice } from "../lattice/lattice";
import { Transitions } from "../lattice/transitions";
import { Viterbi } from "../lattice/viterbi";
import { PARTS } from "./averaged-weights";
import type { CorpusScorer } from "./corpus-scorer";
import { largestOf, type Snapshot } from "./perceptron";

/** Temperatures are sought between these, until a step changes them by less than `CLOSE_ENOUGH`. */
const TEMPERATURES = [1, 256];
const CLOSE_ENOUGH = 1.15;
const MOST_TRIALS = 6;
/** The mistakes that a model expects of itself grow as about this power of its temperature. */
const USUAL_POWER = 1.5;
/** A temperature is fitted on about this many tokens. */
export const CALIBRATION_TOKENS = 4000;
/** The lattice needs transitions within about ±100. */
const LARGEST_TRANSITION = 80;

/** Sentences that the perceptron has not learned from. */
export class HeldOut {
  private readonly lattice = new Lattice();
  private readonly viterbi = new Viterbi();

  /** `scorer` may be the one that training uses. Its weights are put back after each pass. */
  constructor(
    private readonly corpus: TaggedCorpus,
    private readonly scorer: CorpusScorer,
    private readonly sentences: Int32Array,
  ) {}

  /** The share of words that are tagged wrongly. */
  async errorRate(snapshot: Snapshot, meter: ProgressMeter): Promise<number> {
    let [words, mistakes] = [0, 0];
    this.lattice.bestPathOnly = true;
    await this.withWeights(snapshot, () =>
      this.tagEach(this.sentences, snapshot, 1, meter, (right, guessed) => {
        words++;
        mistakes += Number(right !== guessed);
      }),
    );
    return mistakes / words;
  }

  /**
   * A perceptron's scores have no scale of their own. This finds the temperature that they must be divided by
   * for the mean confidence in its tags to equal their accuracy, by the secant method on logarithms.
   */
  fitTemperature(snapshot: Snapshot, meter: ProgressMeter): Promise<number> {
    const { starts } = this.corpus;
    const tokens = this.sentences.reduce((sum, sentence) => sum + starts[sentence + 1] - starts[sentence], 0);
    const stride = Math.max(1, Math.floor(tokens / CALIBRATION_TOKENS));
    const sample = this.sentences.filter((_, at) => at % stride === 0);
    const [lowest, highest] = TEMPERATURES.map((bound) => Math.max(bound, lowestTemperature(snapshot)));
    const bounded = (temperature: number) => Math.min(highest, Math.max(lowest, temperature));
    return this.withWeights(snapshot, async () => {
      let temperature = bounded(Math.sqrt(lowest * highest));
      let last: { temperature: number; shortfall: number } | undefined;
      for (let trial = 0; trial < MOST_TRIALS; trial++) {
        const shortfall = await this.shortfallAt(temperature, sample, snapshot, meter);
        const slope = last && Math.log(last.shortfall / shortfall) / Math.log(temperature / last.temperature);
        last = { temperature, shortfall };
        temperature = bounded(temperature * shortfall ** (1 / (slope && slope > 0.1 ? slope : USUAL_POWER)));
        if (Math.abs(Math.log(temperature / last.temperature)) < Math.log(CLOSE_ENOUGH)) break;
      }
      return temperature;
    });
  }

  /** The mistakes that are made, over those that the confidences foretell. */
  private async shortfallAt(
    temperature: number,
    sample: Int32Array,
    snapshot: Snapshot,
    meter: ProgressMeter,
  ): Promise<number> {
    const sums = new ForwardBackward();
    // Half a mistake is assumed, since a sample with none does not show that there never will be any.
    let [made, foretold] = [0.5, 0.01];
    this.lattice.bestPathOnly = false;
    await this.tagEach(sample, snapshot, temperature, meter, (right, guessed, word) => {
      if (word === 0) sums.run(this.lattice);
      made += Number(right !== guessed);
      foretold += 1 - sums.marginal(word, guessed);
    });
    return made / foretold;
  }

  private async withWeights<Result>({ weights }: Snapshot, work: () => Promise<Result>): Promise<Result> {
    const before = this.scorer.weights.slice();
    this.scorer.weights.set(weights);
    const result = await work();
    this.scorer.weights.set(before);
    return result;
  }

  private async tagEach(
    sentences: Int32Array,
    snapshot: Snapshot,
    temperature: number,
    meter: ProgressMeter,
    visit: (right: number, guessed: number, word: number) => void,
  ): Promise<void> {
    const { lattice } = this;
    const { starts, tags, tagSet } = this.corpus;
    const scale = 1 / (PARTS * temperature);
    const transitions = Transitions.fromTable(tagSet.size, snapshot.transitions, tagSet.mayFollow, scale);
    for (const sentence of sentences) {
      const [start, end] = [starts[sentence], starts[sentence + 1]];
      lattice.begin(transitions);
      for (let token = start; token < end; token++) lattice.addWord(this.scorer.score(token), 0, scale);
      lattice.finish();
      const guess = this.viterbi.decode(lattice);
      for (let word = 0; word < end - start; word++) visit(tags[start + word], guess[word], word);
      if (meter.advance(0)) await meter.pause();
    }
  }
}

export function lowestTemperature({ transitions }: Snapshot): number {
  return largestOf(transitions) / (PARTS * LARGEST_TRANSITION);
}
