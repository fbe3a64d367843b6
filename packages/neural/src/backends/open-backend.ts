import { platform } from "#platform";
import { BackendError, type Controls, option, type Resolved, resolveOptions } from "@woodchuck/core";
import { TensorflowOps } from "../ops/tensorflow/tensor-ops";
import { type Backend, referenceBackend } from "./backend";
import { loadWasmRuntime, tunedWasmBackend } from "./wasm";
import { openWebgpuBackend } from "./webgpu";

export const backendNames = ["wasm", "webgpu", "tensorflow", "tensorflow-gpu"] as const;

export type BackendName = (typeof backendNames)[number];

export const backendOptions = {
  backend: option.choice("auto", ["auto", ...backendNames], "where to train; auto takes the fastest present"),
  kernels: option.choice(
    "tuned",
    ["tuned", "reference"],
    "reference runs the model on stock TensorFlow.js ops",
  ),
};

export type BackendSettings = Resolved<typeof backendOptions>;

export type NamedBackend = Backend & { readonly name: BackendName };

/** Opens the backend asked for, or fails with the reason and the remedy. It never takes another. */
export async function openBackend({ backend, kernels }: BackendSettings): Promise<NamedBackend> {
  const name = backend === "auto" ? "wasm" : backend;
  return { ...(await open(name, kernels)), name };
}

export function announce({ name, description }: NamedBackend, { onProgress }: Controls): void {
  onProgress?.({ type: "note", message: `backend: ${name} (${description})` });
}

async function open(name: BackendName, kernels: BackendSettings["kernels"]): Promise<Backend> {
  if (name === "wasm") {
    return kernels === "tuned"
      ? tunedWasmBackend()
      : referenceBackend(await loadWasmRuntime(), "TensorFlow.js on WebAssembly");
  }
  if (name === "webgpu") return openWebgpuBackend(kernels === "tuned");
  if (!platform.loadNativeTensorflow) throw new BackendError(`${name} runs only in Node`);
  const runtime = platform.loadNativeTensorflow(name);
  const device = name === "tensorflow" ? "CPU" : "GPU";
  const reference = referenceBackend(runtime, `TensorFlow.js on native TensorFlow, ${device}`);
  if (kernels === "reference") return reference;
  return { ...reference, tensorOps: () => Promise.resolve(new TensorflowOps(runtime)) };
}

/** Whether a backend works here. `detail` describes it, or else gives the reason and the remedy. */
export async function checkBackend(backend: BackendName): Promise<{ available: boolean; detail: string }> {
  try {
    return {
      available: true,
      detail: (await openBackend(resolveOptions(backendOptions, { backend }))).description,
    };
  } catch (error) {
    if (!(error instanceof BackendError)) throw error;
    return { available: false, detail: error.message };
  }
}
