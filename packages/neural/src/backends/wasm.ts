import { platform } from "#platform";
import { BackendError } from "@woodchuck/core";
import { createWasmGloveFitter } from "../glove/wasm-fitter";
import type { Runtime } from "../ops/reference/runtime";
import { hasRelaxedSimd } from "../ops/wasm/kernel-bytes";
import { createWasmNegativeSampler } from "../ops/wasm/negative-sampler";
import { WasmTensorOps } from "../ops/wasm/tensor-ops";
import type { Backend } from "./backend";

/** Woodchuck's own kernels. They start without loading TensorFlow.js. */
export function tunedWasmBackend(): Backend {
  return {
    description: `WebAssembly ${hasRelaxedSimd() ? "relaxed SIMD" : "SIMD"} kernels`,
    tensorOps: (threads?: number) => WasmTensorOps.create(threads, platform.startTensorWorker),
    negativeSampler: createWasmNegativeSampler,
    gloveFitter: createWasmGloveFitter,
  };
}

export async function loadWasmRuntime(): Promise<Runtime> {
  const tf = await import("@tensorflow/tfjs-core");
  await import("@tensorflow/tfjs-backend-wasm");
  if (!(await tf.setBackend("wasm")))
    throw new BackendError("the wasm backend of TensorFlow.js did not start");
  return { tf, backend: "wasm" };
}
