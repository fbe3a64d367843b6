import { type ClassifierOptions, linearOptions } from "@woodchuck/classic";
import { option, type Resolved } from "@woodchuck/core";
import { backendOptions } from "../backends/open-backend";
import { optimizerNames } from "../optimizers/rules";

export const logregOptions = {
  ...linearOptions,
  optimizer: option.choice(
    "auto",
    ["auto", ...optimizerNames],
    "how gradients become steps; auto takes the kind of AdaGrad that suits the labels",
  ),
  learningRate: option.number(undefined, "the step size (default: suits the optimiser and the data)", {
    min: 1e-9,
    max: 1e6,
  }),
  batchSize: option.integer(64, "examples in a step; 1 is stochastic and 0 is full-batch gradient descent"),
  l2: option.number(0.02, "adds l2/2 × Σw² to the summed loss; scikit-learn's 1/C"),
  l1: option.number(0, "adds l1 × Σ|w| to the summed loss, which makes many weights exactly zero"),
  epochs: option.integer(
    undefined,
    "passes over the data; with `patience`, the most (default: as many as help on held-out data)",
    { min: 1 },
  ),
  patience: option.integer(
    undefined,
    "stop after this many epochs without a gain on held-out data (default: 2, or more if a pass has few steps)",
    { min: 1 },
  ),
  ...backendOptions,
};

export type LogregSettings = Resolved<typeof logregOptions>;

export type LogregOptions = ClassifierOptions<typeof logregOptions>;
