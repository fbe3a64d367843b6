export { defaultMinCount, vectorOptions, type VectorSettings } from "./options";
export { learnFromText, type TrainingText } from "./pipeline";
