import { workerData } from "node:worker_threads";
import { PerplexityMeter } from "@woodchuck/classic";
import type { SavedModel } from "@woodchuck/core";
import { familyOf } from "../families/family";
import { openModel, restoreLanguageModel } from "../models";
import { answerer } from "./answers";
import type { WorkerData } from "./threads";

async function taskRunner({ job, saved }: WorkerData) {
  if (job.type === "predict")
    return answerer(
      familyOf(saved ? restoreLanguageModel(saved) : await openModel(job.modelPath, {})),
      job.flags,
    );
  const meter = new PerplexityMeter(restoreLanguageModel(saved as SavedModel), { carryContext: false });
  return (passage: string) => meter.measure(passage);
}

export default await taskRunner(workerData as WorkerData);
