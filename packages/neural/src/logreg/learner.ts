import { type LinearFit, type LinearLearner, type LinearTask, scoreColumns } from "@woodchuck/classic";
import {
  allFinite,
  type Controls,
  diverged,
  indices,
  Random,
  runTraining,
  type Trainee,
} from "@woodchuck/core";
import { announce, type NamedBackend, openBackend } from "../backends/open-backend";
import type { TensorOps } from "../ops/tensor-ops";
import { Batches } from "./batches";
import { descentFor } from "./defaults";
import { LogisticRegression } from "./model";
import type { LogregSettings } from "./options";

const DEV_BATCH_SIZE = 256;

/** Logistic regression as a learner of linear classifiers. Each fit starts afresh from the seed. */
export function logregLearner(settings: LogregSettings): LinearLearner {
  let backend: NamedBackend | undefined;
  // A later fit reuses an earlier one's memory, and fits that overlap each have their own.
  const idle: TensorOps[] = [];
  return {
    probabilistic: true,
    stopsEarly: settings.epochs === undefined,
    async fit(task, controls) {
      if (!backend) announce((backend = await openBackend(settings)), controls);
      const ops = idle.pop() ?? (await backend.tensorOps());
      try {
        const { training, ...parameters } = await descend(ops, task, settings, controls);
        return { ...parameters, training: { backend: backend.name, ...training } };
      } finally {
        ops.dispose();
        idle.push(ops);
      }
    },
  };
}

/** With `task.dev`, it stops early and returns the best epoch's weights. */
async function descend(
  ops: TensorOps,
  task: LinearTask,
  settings: LogregSettings,
  controls: Controls,
): Promise<LinearFit> {
  const random = new Random(settings.seed);
  const descent = descentFor(settings, task);
  const examples = new Batches(task, random.shuffle(indices(task.matrix.rowCount)), descent.batchSize);
  const dev = task.dev && new Batches(task.dev, indices(task.dev.matrix.rowCount), DEV_BATCH_SIZE);
  const model = new LogisticRegression(ops, task, descent);

  let table: Float32Array = new Float32Array(0);
  const checkpoint = async () => void (table = await ops.read(model.weights));
  const trainee: Trainee = {
    unit: "examples",
    unitsPerEpoch: examples.exampleCount,
    runEpoch: (_, meter) => model.trainEpoch(examples, random.shuffle(indices(examples.count)), meter),
    devLoss: dev && (() => model.meanLoss(dev)),
    checkpoint: dev && checkpoint,
  };
  const { epochs, patience } = descent;
  const run = await runTraining(trainee, { stage: "training", epochs, patience, ...controls });
  if (!dev) await checkpoint();
  if (!allFinite(table)) throw diverged();

  const columns = scoreColumns(task.targets);
  return {
    weights: table.subarray(columns),
    bias: table.slice(0, columns),
    training: { epochs: run.bestEpoch, devLoss: run.devLoss ?? task.trial?.devLoss },
  };
}
