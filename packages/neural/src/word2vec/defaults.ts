import type { Architecture } from "../ops/negative-sampling";
import type { Word2vecSettings } from "./options";

export type Tuning = ReturnType<typeof tuningFor>;

/** Fills in the options that follow from the size of the text. */
export function tuningFor(architecture: Architecture, settings: Word2vecSettings, tokens: number) {
  return {
    dim: settings.dim ?? 100,
    epochs: settings.epochs ?? 5,
    subsample: settings.subsample ?? 0.001,
    learningRate: settings.learningRate ?? 0.05,
  };
}
