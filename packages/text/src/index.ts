export { encodeCorpus } from "./preprocessing/encode-corpus";
export { type Preprocessing, preprocessingOptions, Preprocessor } from "./preprocessing/preprocessor";
export { redact } from "./preprocessing/redact";
export type { Scanner } from "./tokenizers/scanner";
export { scanners, type Token, tokenize, type TokenizerName, tokenizerOption } from "./tokenizers/tokenize";
export * from "./fst";
export * from "./lemmas";
export * from "./morphology";
