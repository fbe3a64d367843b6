import type { ProgressMeter } from "@woodchuck/core";
import type { TaggedCorpus } from "../corpus/tagged-corpus";
import type { CorpusFeatures } from "../features/corpus-features";
import { ForwardBackward } from "../lattice/forward-backward";
import { Lattice } from "../lattice/lattice";
import { Transitions } from "../lattice/transitions";
import { Viterbi } from "../lattice/viterbi";
import type { WeightLayout } from "../linear/weight-layout";
import { PARTS } from "./averaged-weights";
import { CorpusScorer } from "./corpus-scorer";
import { largestOf, type Snapshot } from "./perceptron";

/** Temperatures are sought between these, by halving the range of their logarithm. */
const TEMPERATURES = [1, 256];
const HALVINGS = 6;
/** A temperature is fitted on about this many tokens. */
export const CALIBRATION_TOKENS = 4000;
/** The lattice needs transitions within about ±100. */
const LARGEST_TRANSITION = 80;

/** Sentences that the perceptron has not learned from. */
export class HeldOut {
  private readonly scorer: CorpusScorer;
  private readonly lattice = new Lattice();
  private readonly viterbi = new Viterbi();
  private readonly scores: Float64Array;

  constructor(
    private readonly corpus: TaggedCorpus,
    features: CorpusFeatures,
    layout: WeightLayout,
    private readonly sentences: Int32Array,
  ) {
    this.scorer = new CorpusScorer(features, layout);
    this.scores = new Float64Array(layout.tagCount);
  }

  /** The share of words that are tagged wrongly. */
  async errorRate(snapshot: Snapshot, meter: ProgressMeter): Promise<number> {
    this.scorer.weights.set(snapshot.weights);
    let [words, mistakes] = [0, 0];
    await this.tagEach(this.sentences, snapshot, 1, meter, (right, guessed) => {
      words++;
      mistakes += Number(right !== guessed);
    });
    return mistakes / words;
  }

  /**
   * A perceptron's scores have no scale of their own. This finds the temperature that they must be divided by
   * for the mean confidence in its tags to equal their accuracy.
   */
  async fitTemperature(snapshot: Snapshot, meter: ProgressMeter): Promise<number> {
    const { starts } = this.corpus;
    const tokens = this.sentences.reduce((sum, sentence) => sum + starts[sentence + 1] - starts[sentence], 0);
    const stride = Math.max(1, Math.floor(tokens / CALIBRATION_TOKENS));
    const sample = this.sentences.filter((_, at) => at % stride === 0);
    this.scorer.weights.set(snapshot.weights);
    const sums = new ForwardBackward();
    let [low, high] = TEMPERATURES;
    for (let halving = 0; halving < HALVINGS; halving++) {
      const temperature = Math.max(Math.sqrt(low * high), lowestTemperature(snapshot));
      // Half a mistake is assumed, since a sample with none does not show that there never will be any.
      let overconfidence = 0.5;
      await this.tagEach(sample, snapshot, temperature, meter, (right, guessed, word) => {
        if (word === 0) sums.run(this.lattice);
        overconfidence += sums.marginal(word, guessed) - Number(right === guessed);
      });
      if (overconfidence > 0) low = temperature;
      else high = temperature;
    }
    return Math.sqrt(low * high);
  }

  private async tagEach(
    sentences: Int32Array,
    snapshot: Snapshot,
    temperature: number,
    meter: ProgressMeter,
    visit: (right: number, guessed: number, word: number) => void,
  ): Promise<void> {
    const { lattice, scores } = this;
    const { starts, tags, tagSet } = this.corpus;
    const scale = 1 / (PARTS * temperature);
    const transitions = Transitions.fromTable(tagSet.size, snapshot.transitions, tagSet.mayFollow, scale);
    for (const sentence of sentences) {
      const [start, end] = [starts[sentence], starts[sentence + 1]];
      lattice.begin(transitions);
      for (let token = start; token < end; token++) {
        const sums = this.scorer.score(token);
        for (let tag = 0; tag < tagSet.size; tag++) scores[tag] = scale * sums[tag];
        lattice.addWord(scores);
      }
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
