export type { Entity, Sentence, SpanScheme, TaggedSentence, Tagger, Tagging } from "@woodchuck/core";
export { crfOptions } from "./crf/options";
export { type CrfOptions, trainCrf } from "./crf/train";
export { evaluateTagger, type TaggerEvaluation, taggerEvaluationOptions } from "./evaluation/evaluate";
export { scoreTags, type TagScores } from "./evaluation/tally";
export { type HmmOptions, hmmOptions, trainHmm } from "./hmm/train";
export { decodeTagger, taggerLoaders } from "./loaders";
export {
  type PerceptronTaggerOptions,
  perceptronTaggerOptions,
  trainPerceptronTagger,
} from "./perceptron/train";
export { detectScheme } from "./spans/detect";
export { convertTags, SCHEMES, type Span, spansOf, tagsOf } from "./spans/schemes";
export type { LatticeTagger } from "./tagger/lattice-tagger";
