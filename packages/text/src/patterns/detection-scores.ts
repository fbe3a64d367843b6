export interface DetectionScores {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  readonly truePositives: number;
  readonly falsePositives: number;
  readonly falseNegatives: number;
}

/** Scores a search that made `found` finds, `right` of them among the `wanted`. A share of nothing is 0. */
export function detectionScores(right: number, found: number, wanted: number): DetectionScores {
  return {
    precision: right / found || 0,
    recall: right / wanted || 0,
    f1: (2 * right) / (found + wanted) || 0,
    truePositives: right,
    falsePositives: found - right,
    falseNegatives: wanted - right,
  };
}
