import type { Outcome, Trial } from "./trial";

/** Somewhere to run trials: local processes, or a queue. */
export interface Executor {
  /** The folder on this machine from which the paths in trials start. */
  readonly root: string;
  /**
   * Has `runTrial` called on the trial. Any number may be waiting at once. It rejects with a `TrialFailure` if
   * only this trial failed; any other error ends the experiment.
   */
  run(trial: Trial): Promise<Outcome>;
  close(): Promise<void>;
}

/** A trial threw, or its process died. */
export class TrialFailure extends Error {}
