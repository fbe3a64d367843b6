import { allFinite } from "../arrays/ranking";
import type { Arrays, SavedModel } from "../model-file/saved-model";
import type { Model, Provenance } from "../models";
import { type Checkpointing, type Fingerprint, runStateOf, withRunState } from "./checkpoint";
import { EpochHistory } from "./history";
import { diverged, runTraining, type Schedule, type Trainee, worseThanGuessing } from "./loop";
import type { ProgressMeter } from "./progress";

export type FloatArrays = Readonly<Record<string, Float32Array>>;

/** Can stop between any two steps, as a step depends only on its number, the history, the weights and the state. */
export interface StepLearner {
  readonly stepsPerEpoch: number;
  /** Steps count from 0, through all epochs. */
  step(step: number, history: EpochHistory): Promise<void>;
  /** The loss summed over the units since the last call. */
  takeLoss(): Promise<number>;
  readWeights(): Promise<FloatArrays>;
  readState(): Promise<FloatArrays>;
  restore(weights: Arrays, state: Arrays): void;
}

/** A learner, and how its weights become a model. */
export interface StepTrainee<Trained extends Model> {
  readonly learner: StepLearner;
  readonly unit: string;
  readonly unitsPerStep: number;
  /** The mean loss of a model that finds every answer as likely. */
  readonly guessingLoss: number;
  /** The mean loss of the present weights on some training data. A step's own loss is from before its update. */
  sampleLoss(): Promise<number>;
  /** With `fingerprint`, which covers the data, it tells this run from any other. */
  readonly provenance: Pick<Provenance, "kind" | "options">;
  readonly fingerprint: Fingerprint;
  readonly devLoss?: Trainee["devLoss"];
  save(weights: Arrays, training: { epochs: number; devLoss?: number }): SavedModel;
  open(saved: SavedModel): Trained;
}

export interface StepSchedule<Trained extends Model> extends Schedule, Checkpointing<Trained> {
  /** In seconds. */
  readonly checkpointInterval: number;
}

/** Reading the loss makes a GPU wait, so it is done once in this many steps. */
const STEPS_PER_LOSS = 50;
/** Checkpoints start early and grow rarer, so that a run that fails soon leaves one too. */
const FIRST_CHECKPOINT_MS = 2000;
const CHECKPOINT_BACKOFF = 4;

/** As hopeless as NaN. It is generous, as a healthy run may be worse than guessing in its first steps. */
const hopelessLoss = (guessingLoss: number) => 10 + 3 * guessingLoss;
/** A finished model may have up to twice the perplexity of guessing. */
const FINAL_MARGIN = Math.LN2;

/** `runTraining` with checkpoints. With held-out data it returns the best epoch's model, and otherwise the last's. */
export function runSteps<Trained extends Model>(
  trainee: StepTrainee<Trained>,
  schedule: StepSchedule<Trained>,
): Promise<Trained> {
  return new StepRun(trainee, schedule).run();
}

class StepRun<Trained extends Model> {
  private readonly history = new EpochHistory();
  private step = 0;
  private epochLoss = 0;
  private lossTakenAtStep = 0;
  private best: Arrays = {};
  private checkpointGap = FIRST_CHECKPOINT_MS;
  private checkpointedAt = performance.now();

  constructor(
    private readonly trainee: StepTrainee<Trained>,
    private readonly schedule: StepSchedule<Trained>,
  ) {}

  async run(): Promise<Trained> {
    const { trainee, schedule, history } = this;
    const { learner, unit, unitsPerStep, devLoss } = trainee;
    if (schedule.resume) this.resumeFrom(schedule.resume.toSaved());
    const byEpoch: Trainee = {
      unit,
      unitsPerEpoch: unitsPerStep * learner.stepsPerEpoch,
      runEpoch: (epoch, meter) => this.runEpoch(epoch, meter),
      devLoss,
      checkpoint: devLoss && (async () => void (this.best = finite(await learner.readWeights()))),
    };
    try {
      const run = await runTraining(byEpoch, schedule, { units: this.step * unitsPerStep, history });
      const weights = devLoss ? this.best : finite(await learner.readWeights());
      await this.checkResult(run.devLoss);
      return trainee.open(trainee.save(weights, { epochs: run.bestEpoch, devLoss: run.devLoss }));
    } catch (error) {
      if (schedule.signal?.aborted && error === schedule.signal.reason) await this.checkpoint();
      throw error;
    }
  }

  /** A high held-out loss proves nothing, as that data may be unlike the training data. */
  private async checkResult(devLoss: number | undefined): Promise<void> {
    const { trainee } = this;
    const limit = trainee.guessingLoss + FINAL_MARGIN;
    if (devLoss !== undefined) {
      if (devLoss <= limit) return;
      trainee.learner.restore(this.best, await trainee.learner.readState());
    }
    if (!((await trainee.sampleLoss()) <= limit)) throw worseThanGuessing();
  }

  private resumeFrom(saved: SavedModel): void {
    const { trainee, schedule } = this;
    const { position, state, best, note } = runStateOf(saved, trainee.provenance, trainee.fingerprint);
    trainee.learner.restore(saved.arrays, state);
    for (let epoch = 0; epoch < position.epochsRun; epoch++) this.history.add(position.devLosses.at(epoch));
    this.step = this.lossTakenAtStep = position.step;
    this.epochLoss = position.epochLoss;
    this.best = best;
    const message = `resuming at step ${this.step} of ${schedule.epochs * trainee.learner.stepsPerEpoch}`;
    schedule.onProgress?.({ type: "note", message });
    if (note) schedule.onProgress?.({ type: "note", message: note });
  }

  private async runEpoch(epoch: number, meter: ProgressMeter): Promise<number> {
    const { learner, unitsPerStep } = this.trainee;
    const { stepsPerEpoch } = learner;
    if (this.step === (epoch - 1) * stepsPerEpoch) this.epochLoss = 0;
    while (this.step < epoch * stepsPerEpoch) {
      await learner.step(this.step, this.history);
      if (++this.step % STEPS_PER_LOSS === 0) await this.takeLoss();
      const gap = Math.min(this.checkpointGap, 1000 * this.schedule.checkpointInterval);
      if (performance.now() - this.checkpointedAt >= gap) await this.checkpoint();
      if (meter.advance(unitsPerStep)) await meter.pause();
    }
    await this.takeLoss();
    return this.epochLoss / (stepsPerEpoch * unitsPerStep);
  }

  private async takeLoss(): Promise<void> {
    const { trainee } = this;
    const loss = await trainee.learner.takeLoss();
    const units = (this.step - this.lossTakenAtStep) * trainee.unitsPerStep;
    if (!(loss <= units * hopelessLoss(trainee.guessingLoss))) throw diverged();
    this.epochLoss += loss;
    this.lossTakenAtStep = this.step;
  }

  /** Weights that are worse than guessing are passed over, so the last good checkpoint is never replaced. */
  private async checkpoint(): Promise<void> {
    const { trainee, step, best, history } = this;
    const { onCheckpoint } = this.schedule;
    if (!onCheckpoint) return;
    await this.takeLoss();
    if (!((await trainee.sampleLoss()) <= trainee.guessingLoss)) {
      this.checkpointedAt = performance.now();
      return;
    }
    const epochs = Math.floor((100 * step) / trainee.learner.stepsPerEpoch) / 100;
    const saved = trainee.save(finite(await trainee.learner.readWeights()), { epochs });
    const position = {
      fingerprint: trainee.fingerprint,
      step,
      epochsRun: history.epochsRun,
      devLosses: [...history.devLosses],
      epochLoss: this.epochLoss,
    };
    const state = finite(await trainee.learner.readState());
    await onCheckpoint(trainee.open(withRunState(saved, { position, state, best })));
    this.checkpointGap *= CHECKPOINT_BACKOFF;
    this.checkpointedAt = performance.now();
  }
}

function finite(arrays: FloatArrays): FloatArrays {
  if (!Object.values(arrays).every(allFinite)) throw diverged();
  return arrays;
}
