/** What `assembly/svd` exports. */
export type KernelName = "transpose" | "sparseProduct" | "innerProducts" | "denseProduct";

/** All that a thread needs to join the team. */
export interface MemberSetup {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly board: SharedArrayBuffer;
}

export const instantiate = (module: WebAssembly.Module, memory: WebAssembly.Memory) =>
  new WebAssembly.Instance(module, { env: { memory } }).exports as Record<
    KernelName,
    (...args: number[]) => void
  >;
