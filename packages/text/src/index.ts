export { RARE_TOKEN } from "./normalization/classes";
export { normalize } from "./normalization/normalize";
export { encodeCorpus } from "./preprocessing/encode-corpus";
export { type Preprocessing, preprocessingOptions } from "./preprocessing/options";
export { Preprocessor, type Splitter } from "./preprocessing/preprocessor";
export { redact } from "./preprocessing/redact";
export { addStemmer, type SnowballLanguage, stem, type StemmerName, stemmerOption } from "./stems/stem";
export type { Scanner } from "./tokenizers/scanner";
export { scanners, type Token, tokenize, type TokenizerName } from "./tokenizers/tokenize";
