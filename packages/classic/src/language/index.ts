export {
  type GenerateOptions,
  generateOptions,
  generateText,
  generateTexts,
  type Generation,
} from "./generate";
export { interpolateModels, type InterpolationOptions, interpolationOptions } from "./interpolate";
export { InterpolatedModel } from "./interpolated-model";
export { type NextToken, nextTokens } from "./next-tokens";
export { sentenceIds } from "./passages";
export {
  evaluateLanguageModel,
  type LanguageEvaluation,
  PerplexityMeter,
  type PerplexityOptions,
  type PerplexitySums,
} from "./perplexity";
export { type RankedText, type RankOptions, rankTexts } from "./ranking";
export { type ScoreOptions, scoreText, scoreTexts, type TextScore } from "./scores";
export { encodeLanguageCorpus, type LanguageCorpus } from "./vocabulary/language-corpus";
export { LanguageVocabulary } from "./vocabulary/language-vocabulary";
export { languageVocabularyOptions } from "./vocabulary/options";
export { decodeLanguageModel, languageModelLoaders } from "./loaders";
