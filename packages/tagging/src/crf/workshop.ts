import { Arena, type Controls, messageOf, Team } from "@woodchuck/core";
import { threads } from "#crf-threads";
import { createMachine, type KernelName, kernelsOf } from "./kernels";

/** The memory and threads of one training run. */
export class Workshop {
  readonly machine = createMachine();
  readonly arena = new Arena(this.machine.memory, "raise `minCount`, or use fewer tags or sentences");
  readonly team = new Team<KernelName>(kernelsOf(this.machine));

  /** Starts workers, so that with the caller there are `count` threads. Each joins in when it is ready. */
  hire(count: number, { onProgress }: Controls): void {
    const { startWorker } = threads;
    if (count < 2 || !startWorker) return;
    const setup = { ...this.machine, board: this.team.open(count) };
    let told = false;
    const onFailure = (error: unknown) => {
      const message = `training has fewer threads, as a worker failed: ${messageOf(error).split("\n")[0]}`;
      if (!told) onProgress?.({ type: "note", message });
      told = true;
    };
    for (let worker = 1; worker < count; worker++) startWorker(setup, onFailure);
  }

  /** Room for integers, which are 0. */
  integers(length: number): Int32Array {
    const address = this.arena.allocate(4 * length);
    return new Int32Array(this.machine.memory.buffer, address, length);
  }

  floats(length: number): Float32Array {
    return this.arena.floats(this.arena.allocate(4 * length), length);
  }
}
