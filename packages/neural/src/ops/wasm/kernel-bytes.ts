import { kernelBytes } from "@woodchuck/core";
import { skipgramKernelRelaxed } from "../../generated/kernels";

let relaxed: boolean | undefined;

/** Relaxed SIMD has a fused multiply-add, and older runtimes refuse a module that uses it. */
export const hasRelaxedSimd = () => (relaxed ??= WebAssembly.validate(kernelBytes(skipgramKernelRelaxed)));
