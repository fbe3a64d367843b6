import type { RnnlmSettings } from "./options";

type Preset = Partial<RnnlmSettings>;

/** Zaremba's loss is summed over the steps and ours is their mean, so his rate of 1 and norm of 5 are rescaled. */
const zaremba = (bptt: number): Preset => ({
  layers: 2,
  tied: false,
  batchSize: 20,
  bptt,
  softmax: "full",
  resetRate: 0,
  optimizer: "sgd",
  learningRate: bptt,
  clip: 5 / bptt,
  schedule: "step",
});

function presetNamed(name: "small" | "medium"): Preset {
  return name === "small"
    ? { ...zaremba(20), units: 200, dropout: 0, initRange: 0.1, epochs: 13, decayAfter: 4, decay: 2 }
    : { ...zaremba(35), units: 650, dropout: 0.5, initRange: 0.05, epochs: 39, decayAfter: 6, decay: 1.2 };
}

const isUnset = (value: unknown) => value === undefined || value === "auto";

/** The settings, with their preset's values for those that are unset. */
export function withPreset(settings: RnnlmSettings): RnnlmSettings {
  if (settings.preset === "none") return settings;
  const preset = presetNamed(settings.preset);
  // These numbers mean nothing to another optimiser or schedule.
  if (!isUnset(settings.optimizer) && settings.optimizer !== preset.optimizer) delete preset.learningRate;
  if (!isUnset(settings.schedule) && settings.schedule !== preset.schedule)
    preset.decay = preset.decayAfter = undefined;
  const unset = Object.entries(preset).filter(([name]) => isUnset(settings[name as keyof Preset]));
  return { ...settings, ...Object.fromEntries(unset) };
}
