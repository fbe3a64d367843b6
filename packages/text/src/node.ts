export { startEncoderPool } from "./node/encoder-pool";
export { loadSentenceModel } from "./node/load-sentences";
export { isTokenizerJson, loadTokenizer } from "./node/load-tokenizer";
