import { needs } from "#testing";
import { checkBackend, openBackend } from "../src/backends/open-backend";

export const hasTensorflow = needs('"woodchuck install tensorflow"', (await checkBackend("tensorflow")).available);

export const hasWebgpu = needs("a WebGPU adapter", (await checkBackend("webgpu")).available);

/** Every way to run the ops, and whether it is present here. */
export const implementations = [
  { name: "wasm kernels", options: { backend: "wasm", kernels: "tuned" }, present: true },
  { name: "wasm reference", options: { backend: "wasm", kernels: "reference" }, present: true },
  { name: "tensorflow", options: { backend: "tensorflow", kernels: "tuned" }, present: hasTensorflow },
  { name: "webgpu", options: { backend: "webgpu", kernels: "tuned" }, present: hasWebgpu },
].map((implementation) => ({ ...implementation, open: () => openBackend(implementation.options) }));

/** ‖actual − expected‖ / ‖expected‖ */
export function relativeError(actual, expected) {
  const length = (values) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
  return length(Array.from(expected, (value, index) => actual[index] - value)) / length(Array.from(expected));
}
