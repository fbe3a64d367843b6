import { kernelBytes } from "@woodchuck/core";
import { tensorKernels, tensorKernelsRelaxed } from "../../generated/kernels";
import { hasRelaxedSimd } from "./kernel-bytes";

/** The kernels of `assembly/tensor` whose first two arguments are a range of their work. */
export type RangeKernel =
  | "activate"
  | "activateGradient"
  | "add"
  | "addColumnSums"
  | "dropout"
  | "optimizerStep"
  | "packRight"
  | "product"
  | "recurrentBackward"
  | "recurrentForward"
  | "scale"
  | "softmaxRows"
  | "squaredLengths";

type WholeKernel =
  | "clear"
  | "multiLabelCrossEntropy"
  | "reshape"
  | "sigmoidCrossEntropy"
  | "softmaxCrossEntropy"
  | "sparseProduct"
  | "sparseProductGradient"
  | "sumDoubles"
  | "useScratch";

export type Kernels = Record<RangeKernel | WholeKernel, (...args: number[]) => number>;

/** Compiled once, so that later models start on code that the engine has already optimised. */
const modules = new Map<boolean, WebAssembly.Module>();

/** In the binary format, the import's name and kind. The flags of its limits follow. */
const MEMORY_IMPORT = "\x06memory\x02";
const SHARED_FLAG = 2;

/** The kernels use no atomics, so a module for a shared memory differs by one bit and needs no build of its own. */
export function tensorBytes(shared: boolean): Uint8Array<ArrayBuffer> {
  const base64 = hasRelaxedSimd() ? tensorKernelsRelaxed : tensorKernels;
  const bytes = kernelBytes(base64);
  if (shared) bytes[atob(base64).indexOf(MEMORY_IMPORT) + MEMORY_IMPORT.length] |= SHARED_FLAG;
  return bytes;
}

export function tensorModule(shared: boolean): WebAssembly.Module {
  const module = modules.get(shared) ?? new WebAssembly.Module(tensorBytes(shared));
  modules.set(shared, module);
  return module;
}
