import { type Checkpointing, type Controls, type Model, pickOptions } from "@woodchuck/core";
import type { Kind } from "./kinds";
import { optionsWithModels } from "./model-options";
import { type AnyModel, type DataColumns, withColumns } from "./models";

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
): Promise<Training> {
  const settings = await optionsWithModels(options, given);
  const columns: DataColumns = {};
  return {
    train(controls) {
      const reading = { ...pickOptions(input.options, given), onProgress: controls.onProgress };
      const read = (files: string[]) => input.read(files, reading, columns);
      return train(read(paths), { ...settings, ...controls, ...(dev !== undefined && { dev: read([dev]) }) });
    },
    finish: (model) => withColumns(model, columns),
  };
}
