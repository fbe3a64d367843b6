import type { DetectionScores } from "@woodchuck/text";
import { percent } from "./output";

export const detectionLine = ({ precision, recall, f1 }: DetectionScores) =>
  `precision ${percent(precision)}, recall ${percent(recall)}, F1 ${percent(f1)}`;
