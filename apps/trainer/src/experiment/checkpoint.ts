import { rm } from "node:fs/promises";
import { type Controls, type Model, TrainingError } from "@woodchuck/core";
import { saveModel } from "@woodchuck/core/node";
import { type AnyModel, openModel } from "../models";
import type { Training } from "../training";
import type { Epoch } from "./run-folder";

export const checkpointOf = (folder: string) => `${folder}.checkpoint`;

export const removeCheckpoint = (folder: string) => rm(checkpointOf(folder), { force: true });

/** Lets a long trial go on from where a stopped one was. `curve` travels in the checkpoint, so it stays whole. */
export async function trainWithCheckpoints(
  folder: string,
  { train, finish }: Training,
  curve: Epoch[],
  controls: Controls,
): Promise<AnyModel> {
  const path = checkpointOf(folder);
  // A checkpoint only saves time, so one that is missing or damaged means a fresh start.
  const resume = await openModel(path, {}).catch(() => undefined);
  curve.push(...((resume?.provenance.training.curve as Epoch[] | undefined) ?? []));
  const onCheckpoint = (model: Model) => {
    const saved = finish(model).toSaved();
    const provenance = { ...saved.provenance, training: { ...saved.provenance.training, curve } };
    return saveModel({ provenance, toSaved: () => ({ ...saved, provenance }) }, path);
  };
  try {
    return await train({ ...controls, resume, onCheckpoint });
  } catch (error) {
    if (error instanceof TrainingError) await removeCheckpoint(folder);
    throw error;
  }
}
