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
