import {
  type Controls,
  datasheetOptions,
  type Example,
  type Given,
  option,
  type OptionSchema,
  type Resolved,
  type Source,
} from "@woodchuck/core";
import { featureOptions } from "../features/options";
import { weightingOptions } from "../weighting/options";
import { classWeightsOption } from "./class-weights";

/** What every classifier takes. */
export const commonOptions = {
  ...featureOptions,
  classWeights: classWeightsOption,
  labelCase: option.choice(
    "auto",
    ["auto", "merge", "keep"],
    "what to do with labels that differ only by case or stray spaces; auto refuses them",
  ),
  precision: option.number(
    undefined,
    "abstain when unsure, so that this share of the labels given is right on held-out data",
    { min: 0.01, max: 0.9999 },
  ),
  seed: option.integer(1, "seed of the random numbers, which fixes the result"),
  ...datasheetOptions,
};

/** The options that every linear classifier takes. */
export const linearOptions = { ...commonOptions, ...weightingOptions };

export type CommonSettings = Resolved<typeof commonOptions>;
export type LinearSettings = Resolved<typeof linearOptions>;

export interface ClassifierControls extends Controls {
  /** Held-out examples that tune the model: its epochs, calibration and thresholds. They are not trained on. */
  dev?: Source<Example>;
}

/** A classifier's options as a caller writes them. */
export type ClassifierOptions<Schema extends OptionSchema> = Given<Schema> & ClassifierControls;

/** `schema` with other defaults. */
export function withDefaults<Schema extends OptionSchema>(schema: Schema, defaults: Given<Schema>): Schema {
  const changed = Object.entries<unknown>(defaults).map(([name, fallback]): [string, unknown] => [
    name,
    { ...schema[name], fallback },
  ]);
  return { ...schema, ...Object.fromEntries(changed) };
}
