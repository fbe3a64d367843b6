import { TrainingError } from "../errors";
import { type Controls, ProgressMeter } from "./progress";

/** What an iterative model gives the training loop. */
export interface Trainee {
  /** What an epoch is counted in, such as "words". */
  readonly unit: string;
  readonly unitsPerEpoch: number;
  /** Makes one pass over the data, and returns the mean loss if it knows it. Epochs count from 1. */
  runEpoch(epoch: number, meter: ProgressMeter): Promise<number | undefined>;
  /** The loss on held-out data. Having one turns early stopping on. */
  readonly devLoss?: () => Promise<number>;
  /** Called after each epoch that is the best so far. */
  readonly checkpoint?: () => Promise<void>;
}

export interface Schedule extends Controls {
  readonly stage: string;
  readonly epochs: number;
  /** Stop after this many epochs in a row without a clear gain on the held-out data. */
  readonly patience?: number;
}

export interface TrainingRun {
  readonly epochsRun: number;
  /** The epoch with the lowest held-out loss; without held-out data, the last. */
  readonly bestEpoch: number;
  readonly devLoss?: number;
}

/** A clear gain lowers the held-out loss by this share of the first epoch's. */
const CLEAR_GAIN = 0.005;

export async function runTraining(trainee: Trainee, schedule: Schedule): Promise<TrainingRun> {
  const { stage, epochs, patience = Infinity, onProgress } = schedule;
  const meter = new ProgressMeter(schedule, stage, trainee.unit, trainee.unitsPerEpoch * epochs);
  let best: { bestEpoch: number; devLoss?: number } = { bestEpoch: 0 };
  let firstDevLoss: number | undefined;
  let lastClearGain = { epoch: 0, devLoss: Infinity };
  let epoch = 0;
  while (epoch < epochs && epoch - lastClearGain.epoch < patience) {
    const loss = await trainee.runEpoch(++epoch, meter);
    const devLoss = await trainee.devLoss?.();
    if (!Number.isFinite((loss ?? 0) + (devLoss ?? 0))) throw diverged();
    meter.report();
    onProgress?.({ type: "epoch", stage, epoch, loss, devLoss });

    firstDevLoss ??= devLoss ?? 0;
    if (devLoss === undefined || devLoss < lastClearGain.devLoss - CLEAR_GAIN * firstDevLoss) {
      lastClearGain = { epoch, devLoss: devLoss ?? Infinity };
    }
    if (devLoss === undefined || devLoss < (best.devLoss ?? Infinity)) {
      best = { bestEpoch: epoch, devLoss };
      await trainee.checkpoint?.();
    }
  }
  return { epochsRun: epoch, ...best };
}

export function diverged(): TrainingError {
  return new TrainingError("training diverged: its numbers grew without bound; lower `learningRate`");
}
