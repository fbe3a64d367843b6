// The keys of an experiment's file, for the reader and for the JSON Schema. Options come from the kinds.

export const EXPERIMENT_KEYS = {
  data: "the data of every model that names none of its own",
  models: "the models to train, by name",
  results: "the folder for results (default: this file's name, ending in .runs)",
};

export const DATA_KEYS = {
  train: "the file or folder to train on, or a list of them",
  dev: "held-out data, by which trials are ranked; for a classifier also a share of train, such as 0.2",
  test: "held-out data, on which only each model's winner is scored; a share as for dev",
  tune: "held-out data for early stopping and calibration, or false for none (default: the dev data)",
};

export const MODEL_KEYS = {
  kind: "the kind of model, as for woodchuck train",
  data: "replaces parts of the shared data; false leaves one out",
  options: "the kind's options; one that takes a model can name another model of this file",
  sweep: "options with a list or range of values to try",
  random: "how many trials to draw from the sweep, in place of its whole grid",
  metric: "the dev score to rank by",
};

export const RANDOM_KEYS = {
  trials: "how many trials to draw",
  seed: "fixes the draws (default: 1)",
};

export const RANGE_KEYS = {
  from: "the lowest value",
  to: "the highest value",
  steps: "how many evenly spaced values to take; a grid needs this, except for whole numbers",
  log: "space or draw the values evenly on a logarithmic scale",
};

export const SHARES = { minimum: 0.01, maximum: 0.9 };

export const MAX_TRIALS = 10_000;
