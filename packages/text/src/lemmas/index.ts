export { englishLemmatizer } from "./english-lemmatizer";
export { decodeLemmatizer, LearnedLemmatizer, lemmatizerLoaders } from "./learned-lemmatizer";
export {
  evaluateLemmatizer,
  type LemmaEvaluation,
  type LemmaExample,
  type LemmaSentence,
  type Lemmatizer,
  UNIVERSAL_TAGS,
} from "./lemmatizer";
export { type LemmatizerOptions, lemmatizerOptions, trainLemmatizer } from "./train";
export { splitClitics } from "./clitics";
