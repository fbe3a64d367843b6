import { type Checkpointing, type Controls, type Model, pickOptions, type Source } from "@woodchuck/core";
import type { Kind } from "./kinds";
import { optionsWithModels } from "./model-options";
import { type AnyModel, type DataColumns, withColumns } from "./models";

export interface TrainingData {
  readonly data: Source<unknown>;
  readonly dev?: Source<unknown>;
}

export interface Training {
  train(this: void, controls: Controls & Checkpointing): Promise<AnyModel>;
  /** Adds what a saved model has: the columns that its data was read by. */
  finish(this: void, model: Model): Model;
}

/** The way from files to a model, for `train` and for trials. `given` has the kind's and its reader's options. */
export async function prepareTraining(
  { input, options, train }: Kind,
  paths: string[],
  dev: string | undefined,
  given: object,
  watching = (sources: TrainingData) => sources,
): Promise<Training> {
  const settings = await optionsWithModels(options, given);
  const columns: DataColumns = {};
  return {
    train(controls) {
      const reading = { ...pickOptions(input.options, given), onProgress: controls.onProgress };
      const read = (files: string[]) => input.read(files, reading, columns);
      const { data, dev: heldOut } = watching({
        data: read(paths),
        dev: dev === undefined ? dev : read([dev]),
      });
      return train(data, { ...settings, ...controls, ...(heldOut && { dev: heldOut }) });
    },
    finish: (model) => withColumns(model, columns),
  };
}
