import { messageOf, ModelFileError, resolveOptions, type SavedModel } from "@woodchuck/core";
import type { TagSet } from "../corpus/tagged-corpus";
import type { Lattice } from "../lattice/lattice";
import { Transitions } from "../lattice/transitions";
import { OUTSIDE } from "../spans/schemes";
import type { EncodedSentence, Scorer, ScorerContext } from "../tagger/scorer";
import { Casings, spellingsOf } from "./casings";
import type { HmmCounts } from "./counts";
import { Emissions } from "./emissions";
import { type HmmSettings, modelOptions } from "./options";
import { countsFromArrays, countsToArrays } from "./saved-counts";
import { States } from "./states";
import { SuffixModel } from "./suffix-model";
import { TransitionModel } from "./transition-model";
import { WordModel } from "./word-model";

/** A hidden Markov model. A path scores log P(words, states), less a term that is the same for all paths. */
export class HmmScorer implements Scorer {
  readonly structure = "hmm";
  readonly beam: number | undefined;
  readonly facts: Readonly<Record<string, number>>;
  readonly transitionModel: TransitionModel;
  private readonly transitions: Transitions;
  private readonly emissions: Emissions;

  constructor(
    private readonly counts: HmmCounts,
    private readonly settings: HmmSettings,
    spellings: readonly string[],
    tagSet: TagSet,
    casings = new Casings(spellings, counts.wordTags),
  ) {
    const states = new States(tagSet.size, counts.wordStates, casings);
    const suffixes = new SuffixModel(spellings, counts.wordTags, settings);
    const words = new WordModel(counts.wordTags, casings, suffixes);
    this.transitionModel = new TransitionModel(counts, settings.order === 2 ? 1 : 2, states.tags, tagSet);
    this.transitions = new Transitions(this.transitionModel);
    const { priors } = this.transitionModel;
    this.emissions = new Emissions({ tagSet, states, priors, casings, suffixes, words }, settings);
    this.beam = settings.beam;
    this.facts = {
      states: states.count,
      bigrams: counts.bigrams.cellCount,
      trigrams: counts.trigrams.cellCount,
    };
  }

  static fromSaved(saved: SavedModel, { words, tagSet }: ScorerContext): HmmScorer {
    if (tagSet.schemes && tagSet.idOf(OUTSIDE) < 0) throw new ModelFileError("the HMM's tags are damaged");
    const counts = countsFromArrays(saved.arrays, words.size, tagSet.size);
    return new HmmScorer(counts, settingsFromSaved(saved), spellingsOf(words), tagSet);
  }

  toSaved() {
    return { settings: { hmm: this.settings }, arrays: countsToArrays(this.counts) };
  }

  fill({ words, wordIds }: EncodedSentence, lattice: Lattice): void {
    lattice.begin(this.transitions);
    for (let at = 0; at < words.length; at++)
      this.emissions.addWord(lattice, words[at], wordIds[at], at === 0);
    lattice.finish();
  }
}

function settingsFromSaved({ settings }: SavedModel): HmmSettings {
  if (typeof settings.hmm !== "object" || !settings.hmm)
    throw new ModelFileError("the HMM's settings are missing");
  try {
    return resolveOptions(modelOptions, settings.hmm);
  } catch (error) {
    throw new ModelFileError(`the HMM's settings are damaged: ${messageOf(error)}`);
  }
}
