import { Gpu } from "./gpu";
import { matrixUnitsOf } from "./matrix-units";
import { halvesTiling } from "./product-plan";
import { compile } from "./programs";

/** A product on the matrix units takes three of theirs, so it pays only where they are many times as fast as the lanes. */
const FAST_MATRIX_UNITS = /\bg?h[12]00\b/i;

/** A device for the tensor shaders. An adapter gives one device, so a second try asks again. */
export async function openTensorGpu(requestAdapter: () => Promise<GPUAdapter>): Promise<Gpu> {
  const adapter = await requestAdapter();
  const units = FAST_MATRIX_UNITS.test(adapter.info.device) ? matrixUnitsOf(adapter) : undefined;
  const gpu = await Gpu.open(adapter, units);
  if (!units) return gpu;
  try {
    // Their WGSL is experimental, and another release of Dawn may spell it differently.
    const constants = { A_ALONG_DEPTH: true, B_ALONG_DEPTH: true, ...halvesTiling(units).constants };
    await gpu.run(() => void compile(gpu, "halves", constants));
    return gpu;
  } catch {
    gpu.device.destroy();
    return Gpu.open(await requestAdapter());
  }
}
