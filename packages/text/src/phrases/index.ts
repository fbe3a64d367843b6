export { encodeWithPhrases, learnPhrases, type LearnPhrasesOptions, learnPhrasesOptions } from "./learn";
export { phraseOptions } from "./options";
export { type Phrase, phrasesOf } from "./phrases";
