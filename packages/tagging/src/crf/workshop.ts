import { Arena, Team } from "@woodchuck/core";
import { createMachine, type KernelName, kernelsOf } from "./kernels";

/** The memory and threads of one training run. */
export class Workshop {
  readonly machine = createMachine();
  readonly arena = new Arena(this.machine.memory, "raise `minCount`, or use fewer tags or sentences");
  readonly team = new Team<KernelName>(kernelsOf(this.machine));

  /** Room for integers, which are 0. */
  integers(length: number): Int32Array {
    const address = this.arena.allocate(4 * length);
    return new Int32Array(this.machine.memory.buffer, address, length);
  }

  floats(length: number): Float32Array {
    return this.arena.floats(this.arena.allocate(4 * length), length);
  }
}
