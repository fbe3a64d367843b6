import type { LinearFit, LinearLearner, LinearParameters, LinearTask } from "@woodchuck/classic";
import {
  allFinite,
  type Controls,
  diverged,
  indices,
  type ProgressMeter,
  Random,
  runTraining,
  type Trainee,
  worseThanGuessing,
} from "@woodchuck/core";
import { announce, type NamedBackend } from "../backends/open-backend";
import type { Matrix, TensorOps } from "../ops/tensor-ops";
import { optimizers } from "../optimizers/rules";
import { type Batch, Batches } from "./batches";
import { isFarWorseThanGuessing } from "./guessing";
import { type Schedule, type Stopping, stopsEarly } from "./schedule";

/** A classifier on a backend. Both of its passes add the batch's loss, without the penalties, to `total`. */
export interface Network {
  step(batch: Batch, rate: number, total: Matrix): void;
  addLoss(batch: Batch, total: Matrix): void;
  read(): Promise<LinearParameters>;
}

/** How one fit goes. */
export interface Plan extends Schedule {
  network(ops: TensorOps, random: Random): Network;
}

type Settings = Stopping & { readonly seed: number };

const DEV_BATCH_SIZE = 256;
/** A fit that does well on this many of its examples has not blown up. */
const SAMPLE_SIZE = 256;

const listOf = (batches: Batches, most = Infinity) =>
  Array.from({ length: Math.min(batches.count, most) }, (_, index) => batches.at(index));

/** Learns by gradient descent, each fit afresh from the seed. The first calls `open`, and says which backend it got. */
export function descentLearner(
  open: () => Promise<NamedBackend>,
  settings: Settings,
  planFor: (task: LinearTask) => Plan,
): LinearLearner {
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
        const { training, ...parameters } = await descend(ops, task, planFor(task), settings, controls);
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
  plan: Plan,
  settings: Settings,
  controls: Controls,
): Promise<LinearFit> {
  const random = new Random(settings.seed);
  const examples = new Batches(task, random.shuffle(indices(task.matrix.rowCount)), plan.batchSize);
  const dev = task.dev && new Batches(task.dev, indices(task.dev.matrix.rowCount), DEV_BATCH_SIZE);
  const network = plan.network(ops, random);
  let steps = 0;

  const runEpoch = async (_: number, meter: ProgressMeter) => {
    const total = ops.parameter(1, 1);
    for (const index of random.shuffle(indices(examples.count))) {
      const batch = examples.at(index);
      const rate = plan.learningRate * (optimizers[plan.optimizer].correction?.(++steps) ?? 1);
      ops.tidy(() => network.step(batch, rate, total));
      if (meter.advance(batch.rowStarts.length - 1)) await Promise.all([meter.pause(), ops.catchUp()]);
    }
    return (await ops.read(total))[0] / examples.exampleCount;
  };
  const summedLoss = async (batches: readonly Batch[]) => {
    const total = ops.parameter(1, 1);
    for (const batch of batches) ops.tidy(() => network.addLoss(batch, total));
    return (await ops.read(total))[0];
  };
  const failsOn = async (batches: readonly Batch[]) =>
    isFarWorseThanGuessing(await summedLoss(batches), batches, task);
  // The sample may lack a rare label of great weight, so all the examples have the last word.
  const hasBlownUp = async () =>
    (await failsOn(listOf(examples, Math.ceil(SAMPLE_SIZE / plan.batchSize)))) && failsOn(listOf(examples));

  const keepsBest = dev !== undefined && stopsEarly(settings);
  const devBatches = dev ? listOf(dev) : [];
  let devTotal = 0;
  let best: LinearParameters | undefined;
  let bestHasBlownUp = false as boolean;
  const keepBest = async () => {
    best = await network.read();
    bestHasBlownUp = isFarWorseThanGuessing(devTotal, devBatches, task) && (await hasBlownUp());
  };
  const trainee: Trainee = {
    unit: "examples",
    unitsPerEpoch: examples.exampleCount,
    runEpoch,
    devLoss: dev && (async () => (devTotal = await summedLoss(devBatches)) / dev.exampleCount),
    checkpoint: keepsBest ? keepBest : undefined,
  };
  const { epochs, patience } = plan;
  const run = await runTraining(trainee, { stage: "training", epochs, patience, ...controls });
  best ??= await network.read();
  const layers = [best, ...(best.head?.layers ?? [])];
  if (!layers.every(({ weights, bias }) => allFinite(weights) && bias.every(Number.isFinite)))
    throw diverged();
  if (keepsBest ? bestHasBlownUp : await hasBlownUp()) throw worseThanGuessing();
  return {
    ...best,
    training: keepsBest
      ? { epochs: run.bestEpoch, devLoss: run.devLoss }
      : { epochs: run.epochsRun, devLoss: stopsEarly(settings) ? task.trial?.devLoss : undefined },
  };
}
