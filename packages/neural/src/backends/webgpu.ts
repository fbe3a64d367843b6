import { platform } from "#platform";
import type { WebGPUBackend } from "@tensorflow/tfjs-backend-webgpu";
import { BackendError } from "@woodchuck/core";
import type { Runtime } from "../ops/reference/runtime";
import { Gpu, isSoftware } from "../ops/webgpu/gpu";
import { WebgpuNegativeSampler } from "../ops/webgpu/negative-sampler";
import { openTensorGpu } from "../ops/webgpu/open-gpu";
import { WebgpuTensorOps } from "../ops/webgpu/tensor-ops";
import type { Guarding } from "../platform/platform";
import { type Backend, referenceBackend } from "./backend";

/** An adapter gives one device, so each use asks again. */
async function requestAdapter(guarding?: Guarding): Promise<GPUAdapter> {
  const adapter = await (
    await platform.loadWebgpu(guarding)
  )?.requestAdapter({ powerPreference: "high-performance" });
  if (adapter) return adapter;
  throw new BackendError(
    "webgpu found no GPU; it needs a Vulkan, Metal or Direct3D 12 driver, and on Linux the Vulkan loader",
  );
}

/** Models share a device, and so the shaders compiled on it. */
let sharedGpu: Gpu | undefined;

/** Woodchuck's shaders, or else TensorFlow.js on WebGPU. */
export async function openWebgpuBackend(tuned: boolean): Promise<Backend> {
  const adapter = await requestAdapter();
  const { vendor, device } = adapter.info;
  const description = `${device || vendor}${isSoftware(adapter) ? ", in software" : ""}`;
  if (!tuned) return referenceBackend(await loadRuntime(), description);
  let unused: GPUAdapter | undefined = adapter;
  const openGpu = async () => {
    const first = unused;
    unused = undefined;
    return Gpu.open(first ?? (await requestAdapter()));
  };
  return {
    description,
    async tensorOps() {
      if (!sharedGpu || sharedGpu.isLost) sharedGpu = await openTensorGpu(() => requestAdapter("unguarded"));
      return new WebgpuTensorOps(sharedGpu);
    },
    negativeSampler: async (job) => WebgpuNegativeSampler.create(await openGpu(), job),
  };
}

async function loadRuntime(): Promise<Runtime> {
  // TensorFlow.js looks for WebGPU where browsers have it.
  const scope = globalThis as { navigator?: { gpu?: GPU } };
  (scope.navigator ??= {}).gpu ??= await platform.loadWebgpu();
  const tf = await import("@tensorflow/tfjs-core");
  await import("@tensorflow/tfjs-backend-webgpu");
  // The shortcut for small tensors needs the CPU backend, which is not loaded.
  tf.env().set("WEBGPU_CPU_FORWARD", false);
  if (!(await tf.setBackend("webgpu")))
    throw new BackendError("the webgpu backend of TensorFlow.js did not start");
  const { queue } = tf.backend() as WebGPUBackend;
  return { tf, backend: "webgpu", finishQueue: () => queue.onSubmittedWorkDone() };
}
