export { type BackendName, backendNames, checkBackend } from "./backends/open-backend";
export { type LogregOptions, logregOptions, type LogregSettings } from "./logreg/options";
export { trainLogisticRegression } from "./logreg/train";
export { type MlpOptions, mlpOptions } from "./mlp/options";
export { trainMlp } from "./mlp/train";
export { type SkipgramOptions, skipgramOptions } from "./skipgram/options";
export { trainSkipgram } from "./skipgram/train";
export { logregCandidates } from "./logreg/candidates";
export * from "./language";
