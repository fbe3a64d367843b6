import { workerData } from "node:worker_threads";
import { familyOf } from "../families/family";
import { openModel } from "../models";
import { answerer, type Job } from "./answers";

const { modelPath, flags } = workerData as Job;

export default answerer(familyOf(await openModel(modelPath, {})), flags);
