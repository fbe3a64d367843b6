import { type Given, option, resolveOptions, type Source } from "@woodchuck/core";
import { clamp, widthFor } from "../language/defaults";
import type { NeuralLanguageModel } from "../language/model";
import { type NetworkControls, networkOptions, WIDTH } from "../language/options";
import { type NetworkKind, trainNetwork } from "../language/train";
import { fflmArchitecture, shapeOptions } from "./architecture";

function declareOptions() {
  return {
    ...shapeOptions(),
    batchSize: option.integer(undefined, "n-grams in a step (default: up to 512)", { min: 1 }),
    ...networkOptions(),
  };
}

export const fflmOptions = /* @__PURE__ */ declareOptions();

export interface FflmOptions extends Given<typeof fflmOptions>, NetworkControls {}

/** Trains a feed-forward n-gram language model. Each line of the passages is a sentence. */
export async function trainFflm(
  passages: Source<string>,
  { dev, onProgress, signal, onCheckpoint, resume, ...given }: FflmOptions = {},
): Promise<NeuralLanguageModel> {
  const settings = resolveOptions(fflmOptions, given);
  const { order, activation, layers, tied } = settings;
  const network: NetworkKind = {
    kind: "fflm",
    appetite: { epochs: 4, rate: 0.5, dropout: 0.8 },
    architectureOf: fflmArchitecture,
    plan(tokens) {
      const dim = settings.dim ?? widthFor(tokens) / 2;
      const units = settings.units ?? Math.min(3 * dim, WIDTH.max);
      const batchSize = settings.batchSize ?? 128 * clamp(Math.round(tokens / 100_000), 1, 4);
      return {
        shape: { order, activation, layers, units, dim, tied },
        // Nothing is carried between n-grams, so each comes from another part of the text.
        batch: { streams: batchSize, steps: 1 },
        batchOptions: { batchSize },
      };
    },
  };
  return trainNetwork(network, passages, settings, { dev, onProgress, signal, onCheckpoint, resume });
}
