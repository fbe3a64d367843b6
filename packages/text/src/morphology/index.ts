export { englishGrammar } from "./english-grammar";
export { type Analysis, Morphology } from "./morphology";
