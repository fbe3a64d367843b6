import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { constants } from "node:os";
import { type Checkpointing, type Controls, type Model, OptionError, TrainingError } from "@woodchuck/core";
import { saveModel } from "@woodchuck/core/node";
import { openModel } from "./models";
import { checkOutputOf, MODEL_FILE } from "./output-files";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
type Signal = (typeof SIGNALS)[number];

/** npm passes on a Ctrl-C that its child has had already, so one this soon after another is the same. */
const ECHO_MS = 500;

const exitStatusOf = (signal: Signal) => 128 + constants.signals[signal];

/** A signal stopped training. */
export class Interruption extends Error {
  readonly exitStatus: number;

  constructor(signal: Signal, message: string) {
    super(message);
    this.exitStatus = exitStatusOf(signal);
  }
}

/** The file `<output>.checkpoint`, in which a long run is kept until its model is saved. */
export class CheckpointFile {
  private constructor(
    private readonly path: string,
    private readonly wantsResume: boolean,
  ) {}

  /** Refuses to start afresh over the work of an earlier run. */
  static async of(output: string, inputs: readonly string[], resume = false): Promise<CheckpointFile> {
    const path = `${output}.checkpoint`;
    await checkOutputOf(MODEL_FILE, path, inputs);
    if (!resume && existsSync(path))
      throw new OptionError(
        `${path} holds an unfinished run; go on with \`resume\`, or remove it to start again`,
      );
    return new CheckpointFile(path, resume);
  }

  /** Runs `train` so that it writes checkpoints, and a last one on Ctrl-C. `finish` adds what the saved model has. */
  async keep<Trained>(
    { onProgress }: Controls,
    finish: (model: Model) => Model,
    train: (controls: Controls & Checkpointing) => Promise<Trained>,
  ): Promise<Trained> {
    const { path } = this;
    const resume = existsSync(path) ? await openModel(path, {}) : undefined;
    if (this.wantsResume && !resume)
      onProgress?.({ type: "note", message: `there is no ${path}, so training starts from the beginning` });
    const stopper = new Stopper(`stopped; ${path} is a usable model, and \`resume\` goes on from it`);
    try {
      return await train({
        resume,
        signal: stopper.signal,
        onCheckpoint: (checkpoint) => saveModel(finish(checkpoint), path),
        onProgress(event) {
          // Until training starts there is nothing to keep, and Ctrl-C ends the process at once.
          if (event.type === "progress" && event.stage === "training") stopper.listen();
          onProgress?.(event);
        },
      });
    } catch (error) {
      if (!(error instanceof TrainingError && existsSync(path))) throw error;
      const message = `${error.message}; the last good model is ${path}, so move it before you train again`;
      throw new TrainingError(message, { cause: error });
    } finally {
      stopper.close();
    }
  }

  remove(): Promise<void> {
    return rm(this.path, { force: true });
  }
}

/** Turns the first signal into an abort. A second one ends the process. */
class Stopper {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  private listening = false;
  private stoppedAt = Infinity;

  constructor(private readonly message: string) {}

  listen(): void {
    if (!this.listening) for (const name of SIGNALS) process.on(name, this.stop);
    this.listening = true;
  }

  close(): void {
    for (const name of SIGNALS) process.off(name, this.stop);
  }

  private readonly stop = (signal: Signal) => {
    if (signal === "SIGINT" && performance.now() - this.stoppedAt > ECHO_MS)
      process.exit(exitStatusOf(signal));
    this.stoppedAt = Math.min(this.stoppedAt, performance.now());
    this.controller.abort(new Interruption(signal, this.message));
  };
}
