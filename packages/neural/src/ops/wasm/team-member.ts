import type { Kernels } from "./tensor-kernels";

/** All that a thread needs to join a team. It can be posted to a worker. */
export interface MemberSetup {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly board: SharedArrayBuffer;
  /** The address of this thread's own memory. */
  readonly scratch: number;
}

export function instantiate(module: WebAssembly.Module, memory: WebAssembly.Memory): Kernels {
  return new WebAssembly.Instance(module, { env: { memory }, softmax: { log: Math.log } }).exports as Kernels;
}

/** The numbers of a job before its arguments: the kernel's place among the exports, items, tasks, and arguments. */
export const JOB_HEADER = 4;

/** Returns a function that runs one task of whichever job is in `job`. */
export function performer(kernels: Kernels, job: Float64Array): (task: number) => void {
  const byPlace = Object.values(kernels);
  return (task) => {
    const [place, items, tasks, length] = job;
    const args = [Math.floor((task * items) / tasks), Math.floor(((task + 1) * items) / tasks)];
    for (let index = 0; index < length; index++) args.push(job[JOB_HEADER + index]);
    byPlace[place](...args);
  };
}
