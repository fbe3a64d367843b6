import { OptionError, pickOptions, type Source, type TaggedSentence } from "@woodchuck/core";
import type { LatticeTagger } from "../tagger/lattice-tagger";
import { type TaggerOptions, taggerOptions, trainTagger } from "../tagger/train";
import { spellingsOf } from "./casings";
import { countCorpus } from "./counts";
import { modelOptions } from "./options";
import { HmmScorer } from "./scorer";

export const hmmOptions = { ...modelOptions, ...taggerOptions };

export type HmmOptions = TaggerOptions<typeof hmmOptions>;

/** Trains a hidden Markov model by counting, in one pass. */
export function trainHmm(
  sentences: Source<TaggedSentence>,
  options: HmmOptions = {},
): Promise<LatticeTagger> {
  return trainTagger("hmm", hmmOptions, sentences, options, ({ corpus, options: resolved }) => {
    if (corpus.columns.length > 0)
      throw new OptionError(
        "an HMM sees only words; to use `featureColumns`, train a crf or a perceptron-tagger",
      );
    const settings = pickOptions(modelOptions, resolved);
    const spellings = spellingsOf(corpus.words.strings);
    const { counts, casings } = countCorpus(corpus, spellings, settings);
    const scorer = new HmmScorer(counts, settings, spellings, corpus.tagSet, casings);
    return {
      scorer,
      training: { interpolationWeights: scorer.transitionModel.weights.slice(0, settings.order) },
    };
  });
}
