import { kernelBytes } from "@woodchuck/core";

export interface Started<Exports> {
  readonly kernel: Exports;
  readonly memory: WebAssembly.Memory;
}

/** A kernel with a memory of its own, or `null` where a runtime does not allow WebAssembly to be compiled. */
export function startKernel<Exports>(code: string): Started<Exports> | null {
  try {
    const module = new WebAssembly.Module(kernelBytes(code));
    const memory = new WebAssembly.Memory({ initial: 1 });
    return { kernel: new WebAssembly.Instance(module, { env: { memory } }).exports as Exports, memory };
  } catch {
    return null;
  }
}
