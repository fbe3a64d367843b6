export { align, type Alignment, type AlignmentStep } from "./align";
export { distanceTable, editDistance } from "./edit-distance";
export {
  type ErrorCounts,
  ErrorRateCounter,
  type ErrorRateOptions,
  errorRateOptions,
  type ErrorRates,
  errorRates,
} from "./error-rates";
export { levenshtein } from "./levenshtein";
export { type CostOptions, type DistanceOptions, distanceOptions } from "./options";
export type { Sequence } from "./symbols";
export { type NearestOptions, nearestOptions, type NearWord, WordIndex } from "./word-index";
