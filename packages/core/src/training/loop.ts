import { TrainingError } from "../errors";
import { EpochHistory } from "./history";
import { type Controls, ProgressMeter } from "./progress";

/** What an iterative model gives the training loop. */
export interface Trainee {
  /** What an epoch is counted in, such as "words". */
  readonly unit: string;
  readonly unitsPerEpoch: number;
  /** Makes one pass over the data, and returns the mean loss if it knows it. Epochs count from 1. */
  runEpoch(epoch: number, meter: ProgressMeter): Promise<number | undefined>;
  /** The loss on held-out data. Having one turns early stopping on. */
  readonly devLoss?: (meter: ProgressMeter) => Promise<number>;
  /** Whether further epochs would change nothing of note. */
  readonly hasConverged?: () => boolean;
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

/** The work that an interrupted run had done. */
export interface PastWork {
  readonly units: number;
  readonly history: EpochHistory;
}

/** It adds each epoch that it finishes to `past.history`. */
export async function runTraining(
  trainee: Trainee,
  schedule: Schedule,
  { units, history }: PastWork = { units: 0, history: new EpochHistory() },
): Promise<TrainingRun> {
  const { stage, epochs, patience = Infinity, onProgress } = schedule;
  const meter = new ProgressMeter(schedule, stage, trainee.unit, trainee.unitsPerEpoch * epochs - units);
  while (history.epochsRun < epochs && history.epochsWithoutClearGain < patience) {
    const epoch = history.epochsRun + 1;
    const loss = await trainee.runEpoch(epoch, meter);
    const devLoss = await trainee.devLoss?.(meter);
    if (!Number.isFinite((loss ?? 0) + (devLoss ?? 0))) throw diverged();
    meter.report();
    onProgress?.({ type: "epoch", stage, epoch, loss, devLoss });
    history.add(devLoss);
    if (history.best.bestEpoch === epoch) await trainee.checkpoint?.();
    if (trainee.hasConverged?.()) break;
  }
  return { epochsRun: history.epochsRun, ...history.best };
}

export function diverged(): TrainingError {
  return new TrainingError("training diverged: its numbers grew without bound; lower `learningRate`");
}

export function worseThanGuessing(): TrainingError {
  return new TrainingError(
    "training diverged: the model ended far worse than guessing; lower `learningRate`",
  );
}
