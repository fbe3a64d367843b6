import { OptionError, resolveOptions, type Source } from "@woodchuck/core";
import { clamp, widthFor } from "../language/defaults";
import type { NeuralLanguageModel } from "../language/model";
import { type NetworkKind, trainNetwork } from "../language/train";
import { rnnlmArchitecture } from "./architecture";
import { type RnnlmOptions, rnnlmOptions } from "./options";
import { withPreset } from "./presets";

/** Trains a recurrent language model. Each line of the passages is a sentence. */
export async function trainRnnlm(
  passages: Source<string>,
  { dev, onProgress, signal, onCheckpoint, resume, ...given }: RnnlmOptions = {},
): Promise<NeuralLanguageModel> {
  const settings = withPreset(resolveOptions(rnnlmOptions, given));
  const { cell, activation, layers = 1, tied = true, bptt = 20 } = settings;
  if (cell !== "elman" && activation !== "tanh")
    throw new OptionError("`activation` goes only with `cell` elman");
  const network: NetworkKind = {
    kind: "rnnlm",
    // Without gates, large steps make the state blow up or saturate.
    appetite: { epochs: 5, rate: cell === "elman" ? 0.4 : 1, dropout: 1 },
    architectureOf: rnnlmArchitecture,
    plan(tokens) {
      const units = settings.units ?? settings.dim ?? widthFor(tokens);
      const batchSize = settings.batchSize ?? 8 * clamp(Math.round(tokens / 100_000), 1, 4);
      return {
        shape: { cell, activation, layers, units, dim: settings.dim ?? units, tied },
        batch: { streams: batchSize, steps: bptt },
        batchOptions: { batchSize, bptt },
      };
    },
  };
  return trainNetwork(network, passages, settings, { dev, onProgress, signal, onCheckpoint, resume });
}
