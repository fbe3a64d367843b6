import type { Controls, SparseMatrix } from "@woodchuck/core";
import type { Featurizer } from "../features/featurizer";
import type { Head } from "./head";

/** The labels of some examples: example `r` has `labels` from `starts[r]` up to `starts[r + 1]`. */
export interface Targets {
  readonly labelCount: number;
  /** If not, every example has one label, and `labels[r]` is it. */
  readonly multiLabel: boolean;
  readonly starts: Int32Array;
  readonly labels: Int32Array;
}

/** Examples as numbers: a row of feature values for each, and its labels. */
export interface LabelledMatrix {
  readonly matrix: SparseMatrix;
  readonly featureCount: number;
  readonly targets: Targets;
}

/** Two exclusive labels need one score, which speaks for the second. Otherwise each label has a score. */
export const scoreColumns = ({ labelCount, multiLabel }: Pick<Targets, "labelCount" | "multiLabel">) =>
  labelCount === 2 && !multiLabel ? 1 : labelCount;

export interface LinearParameters {
  /** A row for each feature, with a number for each of `bias`. */
  readonly weights: Float32Array;
  /** A number for each of `scoreColumns`, or for each label; or, with a `head`, for each of its inputs. */
  readonly bias: Float32Array | Float64Array;
  /** Added to every row of `weights`. What all features share is kept apart so that most weights are zero. */
  readonly base?: Float64Array;
  /** With hidden layers, the weights are embeddings, and their sum is the input of these. */
  readonly head?: Head;
}

export interface LinearFit extends LinearParameters {
  /** Figures for the model's provenance, such as the number of epochs. */
  readonly training: Readonly<Record<string, unknown>>;
  /** From a learner that solves the dual: a row of variables for each example. */
  readonly duals?: Float32Array;
}

export interface LinearTask extends LabelledMatrix {
  /** It names the features. */
  readonly featurizer: Featurizer;
  /** How much an example of each label counts. With several labels, it weighs each label's positive side. */
  readonly labelWeights: Float32Array;
  /** Held-out examples, for a learner that stops early. */
  readonly dev?: LabelledMatrix;
  /** The figures of a fit on most of these examples that had `dev`, which say how long to train. */
  readonly trial?: LinearFit["training"];
  /** The duals of that fit, and the rows that they belong to. Starting from them saves passes. */
  readonly start?: { readonly rows: Int32Array; readonly duals: Float32Array };
}

/** An algorithm that finds the weights of a linear classifier. Features, splits and decisions are not its job. */
export interface LinearLearner {
  /** Whether its scores are log-odds as they stand. Otherwise they are calibrated on held-out examples. */
  readonly probabilistic: boolean;
  /** Whether it wants held-out examples to tell it when to stop. */
  readonly stopsEarly: boolean;
  /** Whether it cannot take negative values. */
  readonly countsOnly?: boolean;
  /** If not one for each label. It limits the number of features. */
  readonly weightsPerFeature?: number;
  fit(task: LinearTask, controls: Controls): Promise<LinearFit>;
}
