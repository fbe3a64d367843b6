import { type ClassifierOptions, linearOptions, withDefaults } from "@woodchuck/classic";
import { option, type Resolved, type WordVectors } from "@woodchuck/core";
import { backendOptions } from "../backends/open-backend";
import { logregOptions } from "../logreg/options";
import { activations } from "../ops/dense-ops";
import { optimizerNames } from "../optimizers/rules";

const vectors = option.value<WordVectors>(
  "models",
  "start the words' embeddings from these word vectors",
  "word vectors, or on the command line their file",
  (value) => (value as Partial<WordVectors> | null)?.family === "vectors",
);

export const mlpOptions = {
  ...withDefaults(linearOptions, { chars: 5 }),
  dim: option.integer(undefined, "numbers in an embedding (default: 64, or those of `vectors`)", {
    min: 1,
    max: 4096,
  }),
  vectors: { ...vectors, type: "text" as const, family: "vectors" },
  layers: option.integer(1, "hidden layers", { min: 1, max: 8 }),
  units: option.integer(128, "units in a hidden layer", { min: 1, max: 4096 }),
  activation: option.choice("tanh", activations, "the hidden units' activation"),
  dropout: option.number(0.2, "the share of each layer's inputs that a step leaves out", { max: 0.95 }),
  featureDropout: option.number(0.6, "the share of a text's n-grams that a step leaves out", { max: 0.95 }),
  optimizer: option.choice("row-adagrad", optimizerNames, "how gradients become steps"),
  learningRate: logregOptions.learningRate,
  batchSize: option.integer(64, "examples in a step", { min: 1, max: 65_536 }),
  l2: option.number(0, "adds l2/2 × Σw² to the summed loss"),
  epochs: logregOptions.epochs,
  patience: logregOptions.patience,
  ...backendOptions,
};

export type MlpSettings = Resolved<typeof mlpOptions>;

export type MlpOptions = ClassifierOptions<typeof mlpOptions>;

export const dimOf = ({ dim, vectors }: MlpSettings) => dim ?? vectors?.dim ?? 64;
