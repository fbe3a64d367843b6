export { type BackendName, backendNames, checkBackend } from "./backends/open-backend";
export { type LogregOptions, logregOptions } from "./logreg/options";
export { trainLogisticRegression } from "./logreg/train";
export { type SkipgramOptions, skipgramOptions } from "./skipgram/options";
export { trainSkipgram } from "./skipgram/train";
export { logregLearner } from "./logreg/learner";
