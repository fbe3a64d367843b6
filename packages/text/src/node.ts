export { startEncoderPool } from "./node/encoder-pool";
export { loadLemmatizer, loadSentenceModel } from "./node/load";
export { isTokenizerJson, loadTokenizer } from "./node/load-tokenizer";
