import { OptionError } from "@woodchuck/core";
import type { OptimizerName } from "../optimizers/rules";
import type { NetworkSettings } from "./options";

export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

/** Wider layers would do better on much text, but too slowly for a CPU. */
export const widthFor = (tokens: number) => (tokens < 200_000 ? 128 : 256);

/** What a kind of network asks of training. */
export interface Appetite {
  /** The default epochs for a million tokens. */
  readonly epochs: number;
  /** Scales the default learning rates. */
  readonly rate: number;
  /** Scales the default dropout. */
  readonly dropout: number;
}

const LEARNING_RATES: Record<OptimizerName, number> = {
  sgd: 10,
  momentum: 1.5,
  adagrad: 0.05,
  "row-adagrad": 0.5,
  rmsprop: 0.003,
  adam: 0.005,
};

/** A text of a few lines still needs this many updates. */
const FEWEST_STEPS = 200;

export type Descent = ReturnType<typeof descentFor>;

/** Fills in the options that follow from the sizes of the text and the model. */
export function descentFor(
  settings: NetworkSettings,
  appetite: Appetite,
  sizes: { tokens: number; words: number; parameters: number; tokensPerStep: number },
) {
  const { tokens, words, parameters, tokensPerStep } = sizes;
  // A short text leaves time for more epochs, but they help only if its words recur, as characters do.
  const affordable = (tokens / 1e6) ** -0.3;
  const useful = Math.max(1, Math.sqrt(tokens / words / 100));
  const usualEpochs = Math.max(1, Math.round(appetite.epochs * Math.min(affordable, useful)));
  const epochs =
    settings.epochs ?? Math.max(usualEpochs, Math.ceil(FEWEST_STEPS / Math.ceil(tokens / tokensPerStep)));
  // The chance to learn the text by heart grows with its repeats, and with the weights for each token.
  const overfitting = Math.log1p(((epochs - 1) * parameters) / tokens);
  const dropout = Math.min(0.6, Math.round(8.5 * appetite.dropout * overfitting) / 100);
  const optimizer = settings.optimizer === "auto" ? "adam" : settings.optimizer;
  const { samples = 1024 } = settings;
  const sampling = settings.softmax === "auto" ? words > 2 * samples : settings.softmax === "sampled";
  return {
    epochs,
    dropout: settings.dropout ?? dropout,
    // A sample as large as the vocabulary is the vocabulary.
    softmax: sampling && samples < words ? "sampled" : "full",
    samples,
    resetRate: settings.resetRate ?? 0.2,
    optimizer,
    learningRate: settings.learningRate ?? appetite.rate * LEARNING_RATES[optimizer],
    schedule: settings.schedule === "auto" ? "linear" : settings.schedule,
    decay: settings.decay ?? 2,
    decayAfter: settings.decayAfter ?? Math.ceil(epochs / 3),
    clip: settings.clip ?? 0.5,
  } as const;
}

/** Refuses an option that would be ignored. */
export function checkSettings(
  { schedule, decay, decayAfter, patience, softmax, samples }: NetworkSettings,
  dev: unknown,
): void {
  if (dev === undefined && (schedule === "plateau" || patience !== undefined)) {
    const name = schedule === "plateau" ? "`schedule` plateau" : "`patience`";
    throw new OptionError(`${name} follows the loss on held-out text; give some with \`dev\``);
  }
  if (samples !== undefined && softmax === "full")
    throw new OptionError("`samples` goes only with `softmax` sampled or auto");
  if (decay !== undefined && schedule !== "step" && schedule !== "plateau")
    throw new OptionError("`decay` goes only with `schedule` step or plateau");
  if (decayAfter !== undefined && schedule !== "step")
    throw new OptionError("`decayAfter` goes only with `schedule` step");
}
