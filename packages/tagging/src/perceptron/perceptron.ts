import type { TaggedCorpus } from "../corpus/tagged-corpus";
import type { CorpusFeatures } from "../features/corpus-features";
import { Lattice } from "../lattice/lattice";
import { Transitions } from "../lattice/transitions";
import { Viterbi } from "../lattice/viterbi";
import type { WeightLayout } from "../linear/weight-layout";
import { AveragedWeights } from "./averaged-weights";
import { CorpusScorer } from "./corpus-scorer";

/** Viterbi's tables of transitions are costly to rebuild, so it sees their changes after this many tokens for each tag. */
const REFRESH_TOKENS = 8;

/** A word whose right tag wins easily is not scored again for one epoch for each this much that it has to spare. */
const LEAD_PER_REST = 30;
const LONGEST_REST = 4;

export function largestOf(weights: Int32Array): number {
  let largest = 0;
  for (let at = 0; at < weights.length; at++) largest = Math.max(largest, Math.abs(weights[at]));
  return largest;
}

/** Averaged weights, times `PARTS`. */
export interface Snapshot {
  readonly weights: Int32Array;
  readonly transitions: Int32Array;
}

/**
 * The structured perceptron (Collins, 2002). It tags a sentence x as ŷ, and where that is not the answer y:
 *
 *     w ← w + Φ(x, y) − Φ(x, ŷ)
 */
export class StructuredPerceptron {
  private readonly weights: AveragedWeights;
  private readonly transitionWeights: AveragedWeights;
  private readonly transitions: Transitions;
  readonly scorer: CorpusScorer;
  private readonly lattice = new Lattice();
  private readonly viterbi = new Viterbi();
  /** About the most that a tag can gain from its two neighbours. */
  private reach = 0;
  private readonly streaks: Int32Array;
  private readonly dueEpochs: Int32Array;
  /** For each token, the last epoch in which it is taken as right. */
  private readonly restsUntil: Int32Array;
  private epoch = 0;
  private steps = 0;
  private tokensSinceRefresh = 0;

  /** While it learns, the right tags have a handicap of `margin`, so it goes on until they win clearly. */
  constructor(
    private readonly corpus: TaggedCorpus,
    private readonly features: CorpusFeatures,
    private readonly layout: WeightLayout,
    private readonly margin: number,
  ) {
    const { size, mayFollow } = corpus.tagSet;
    this.scorer = new CorpusScorer(features, layout);
    this.weights = new AveragedWeights(this.scorer.weights);
    this.transitionWeights = new AveragedWeights(new Int32Array(mayFollow.length));
    this.transitions = Transitions.fromTable(size, this.transitionWeights.current, mayFollow);

    this.streaks = new Int32Array(corpus.starts.length - 1);
    this.dueEpochs = this.streaks.slice();
    this.restsUntil = new Int32Array(corpus.tags.length);
  }

  /**
   * Takes one step, and returns the number of words that it tagged wrongly. A sentence that was right n times
   * in a row most likely still is, and so is taken as right for the next n epochs.
   */
  visit(sentence: number, epoch: number): number {
    this.epoch = epoch;
    let mistakes = 0;
    if (epoch >= this.dueEpochs[sentence]) {
      mistakes = this.learn(sentence);
      this.streaks[sentence] = mistakes > 0 ? 0 : this.streaks[sentence] + 1;
      this.dueEpochs[sentence] = epoch + 1 + this.streaks[sentence];
    }
    this.steps++;
    return mistakes;
  }

  private learn(sentence: number): number {
    const { starts, tags, tagSet } = this.corpus;
    const start = starts[sentence];
    const length = starts[sentence + 1] - start;
    const guess = this.decode(start, start + length);
    let mistakes = 0;
    let lastRight = tagSet.size;
    let lastGuessed = tagSet.size;
    for (let word = 0; word <= length; word++) {
      const right = word < length ? tags[start + word] : tagSet.size;
      const guessed = word < length ? guess[word] : tagSet.size;
      if (right !== guessed) {
        this.correct(start + word, right, guessed);
        mistakes++;
      }
      if (right !== guessed || lastRight !== lastGuessed) {
        this.transitionWeights.add(lastRight * (tagSet.size + 1) + right, 1, this.steps);
        this.transitionWeights.add(lastGuessed * (tagSet.size + 1) + guessed, -1, this.steps);
      }
      lastRight = right;
      lastGuessed = guessed;
    }
    return mistakes;
  }

  average(): Snapshot {
    const steps = Math.max(1, this.steps);
    return { weights: this.weights.average(steps), transitions: this.transitionWeights.average(steps) };
  }

  private decode(start: number, end: number): Int32Array {
    const { lattice, transitions } = this;
    this.tokensSinceRefresh += end - start;
    if (this.tokensSinceRefresh >= REFRESH_TOKENS * transitions.tagCount) {
      transitions.forget();
      this.reach = 2 * largestOf(this.transitionWeights.current);
      this.tokensSinceRefresh = 0;
    }
    lattice.begin(transitions);
    for (let token = start; token < end; token++) this.addCandidates(token);
    lattice.finish();
    return this.viterbi.decode(lattice);
  }

  /**
   * Tags far behind the right one are left out. The right path is always there, so a path that is found
   * in its place does outscore it, which is all that an update needs (Huang, Fayong and Guo, 2012).
   */
  private addCandidates(token: number): void {
    const { lattice } = this;
    const right = this.corpus.tags[token];
    if (this.epoch <= this.restsUntil[token]) {
      lattice.add(right, 0);
      lattice.endWord();
      return;
    }
    const scores = this.scorer.score(token);
    const handicapped = scores[right] - this.margin;
    const least = handicapped - this.reach;
    let rival = -(2 ** 30);
    for (let tag = 0; tag < scores.length; tag++) {
      const score = scores[tag];
      if (tag === right) lattice.add(tag, handicapped);
      else {
        if (score >= least) lattice.add(tag, score);
        rival = Math.max(rival, score);
      }
    }
    lattice.endWord();
    this.restsUntil[token] =
      this.epoch + Math.min(LONGEST_REST, Math.floor((handicapped - rival) / LEAD_PER_REST));
  }

  private correct(token: number, right: number, guessed: number): void {
    const { bundleStarts, bundleFeatures, bundlesPerToken, tokenBundles, joinsPerToken, tokenJoins } =
      this.features;
    for (let place = token * bundlesPerToken; place < (token + 1) * bundlesPerToken; place++) {
      const bundle = tokenBundles[place];
      for (let at = bundleStarts[bundle]; at < bundleStarts[bundle + 1]; at++)
        this.shift(bundleFeatures[at], right, guessed);
    }
    for (let place = token * joinsPerToken; place < (token + 1) * joinsPerToken; place++)
      if (tokenJoins[place] >= 0) this.shift(tokenJoins[place], right, guessed);
  }

  /** Moves one of a feature's votes from the guessed tag to the right one. */
  private shift(feature: number, right: number, guessed: number): void {
    const { weights, steps } = this;
    const { tagCount, rowStarts, tags } = this.layout;
    const start = rowStarts[feature];
    const end = rowStarts[feature + 1];
    if (end - start === tagCount) {
      weights.add(start + right, 1, steps);
      weights.add(start + guessed, -1, steps);
      return;
    }
    for (let at = start; at < end; at++)
      if (tags[at] === right || tags[at] === guessed) weights.add(at, tags[at] === right ? 1 : -1, steps);
  }
}
