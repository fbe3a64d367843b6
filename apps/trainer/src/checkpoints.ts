import { existsSync } from "node:fs";
import { realpath, rm } from "node:fs/promises";
import { constants } from "node:os";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import {
  type Checkpointing,
  type Controls,
  FileError,
  type Model,
  OptionError,
  TrainingError,
} from "@woodchuck/core";
import { saveModel } from "@woodchuck/core/node";
import { openModel } from "./models";
import { checkOutputOf, MODEL_FILE } from "./output-files";

export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
type Signal = (typeof SIGNALS)[number];

/** npm passes on a Ctrl-C that its child has had already, so one this soon after another is the same. */
const ECHO_MS = 500;

const exitStatusOf = (signal: Signal) => 128 + constants.signals[signal];

/** A signal stopped training. */
export class Interruption extends Error {
  readonly exitStatus: number;

  constructor(signal: Signal) {
    super("stopped");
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
    await checkOutside(path, inputs);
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
    const stopper = new Stopper();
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
      // Only now is it known whether the last checkpoint was good enough to keep.
      if (error instanceof Interruption)
        error.message = existsSync(path)
          ? `stopped; ${path} is a usable model, and \`resume\` goes on from it`
          : "stopped; there is no checkpoint, as the model was still worse than guessing";
      if (!(error instanceof TrainingError && existsSync(path))) throw error;
      const message = `${error.message}; the last good model is ${path}: add \`resume\` to go on from it at the lower rate, or remove it to start again`;
      throw new TrainingError(message, { cause: error });
    } finally {
      stopper.close();
    }
  }

  remove(): Promise<void> {
    return rm(this.path, { force: true });
  }
}

/** A checkpoint in a folder of data would be read as data when the run resumes. */
async function checkOutside(path: string, inputs: readonly string[]): Promise<void> {
  const place = join(await realpath(dirname(path)), basename(path));
  for (const input of inputs) {
    const folder = await realpath(input).catch(() => undefined);
    const way = folder && relative(folder, place);
    // A leading dot is either the way out of the folder or a hidden name, which readers skip.
    if (way && !isAbsolute(way) && !way.split(sep).some((name) => name.startsWith(".")))
      throw new FileError(
        `cannot write ${path}: it would be read as part of ${input}; put \`output\` outside that folder`,
      );
  }
}

/** Turns the first signal into an abort. A second one ends the process. */
class Stopper {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  private listening = false;
  private stoppedAt = Infinity;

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
    this.controller.abort(new Interruption(signal));
  };
}
