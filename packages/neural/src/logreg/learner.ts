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
import { descentFor, stopsEarly } from "./defaults";
import { LogisticRegression } from "./model";
import type { LogregSettings } from "./options";

const DEV_BATCH_SIZE = 256;

/** Logistic regression as a learner of linear classifiers. Each fit starts afresh from the seed. */
export function logregLearner(settings: LogregSettings): LinearLearner {
  return learnerOn(() => openBackend(settings), settings);
}

/** The first fit calls `open`, and says which backend it got. */
export function learnerOn(open: () => Promise<NamedBackend>, settings: LogregSettings): LinearLearner {
  let opened: Promise<NamedBackend> | undefined;
  // A later fit reuses an earlier one's memory, and fits that overlap each have their own.
  const idle: TensorOps[] = [];
  return {
    probabilistic: true,
    stopsEarly: stopsEarly(settings),
    async fit(task, controls) {
      const isFirst = !opened;
      const backend = await (opened ??= open());
      if (isFirst) announce(backend, controls);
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

/** If it stops early on `task.dev`, it returns the best epoch's weights. Otherwise the dev loss is only reported. */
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

  const keepsBest = dev !== undefined && stopsEarly(settings);
  let table: Float32Array = new Float32Array(0);
  const checkpoint = async () => void (table = await ops.read(model.weights));
  const trainee: Trainee = {
    unit: "examples",
    unitsPerEpoch: examples.exampleCount,
    runEpoch: (_, meter) => model.trainEpoch(examples, random.shuffle(indices(examples.count)), meter),
    devLoss: dev && (() => model.meanLoss(dev)),
    checkpoint: keepsBest ? checkpoint : undefined,
  };
  const { epochs, patience } = descent;
  const run = await runTraining(trainee, { stage: "training", epochs, patience, ...controls });
  if (!keepsBest) await checkpoint();
  if (!allFinite(table)) throw diverged();

  const columns = scoreColumns(task.targets);
  return {
    weights: table.subarray(columns),
    bias: table.slice(0, columns),
    training: keepsBest
      ? { epochs: run.bestEpoch, devLoss: run.devLoss }
      : { epochs: run.epochsRun, devLoss: stopsEarly(settings) ? task.trial?.devLoss : undefined },
  };
}
