export { isTokenizerJson, loadTokenizer } from "./node/load-tokenizer";
