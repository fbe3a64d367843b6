import { workerData } from "node:worker_threads";
import { PerplexityMeter, vectorLoaders } from "@woodchuck/classic";
import type { SavedModel } from "@woodchuck/core";
import { familyOf } from "../families/family";
import { openModel, restoreLanguageModel } from "../models";
import { answerer } from "./answers";
import type { WorkerData } from "./threads";

const restore = (saved: SavedModel) =>
  saved.structure in vectorLoaders ? vectorLoaders[saved.structure](saved) : restoreLanguageModel(saved);

async function taskRunner({ job, saved }: WorkerData) {
  if (job.type === "predict")
    return answerer(familyOf(saved ? restore(saved) : await openModel(job.modelPath, {})), job.flags);
  const meter = new PerplexityMeter(restoreLanguageModel(saved as SavedModel), { carryContext: false });
  return (passage: string) => meter.measure(passage);
}

export default await taskRunner(workerData as WorkerData);
