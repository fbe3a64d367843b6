import { skipgramKernelRelaxed } from "../../generated/kernels";

export function kernelBytes(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

let relaxed: boolean | undefined;

/** Relaxed SIMD has a fused multiply-add, and older runtimes refuse a module that uses it. */
export const hasRelaxedSimd = () => (relaxed ??= WebAssembly.validate(kernelBytes(skipgramKernelRelaxed)));
