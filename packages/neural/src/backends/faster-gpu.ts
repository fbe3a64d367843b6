import { platform } from "#platform";
import { BackendError, LimitError } from "@woodchuck/core";
import { type BackendSettings, type NamedBackend, openBackend } from "./open-backend";

export type DeviceSettings = BackendSettings & { readonly threads?: number };

/** A rough time on the `wasm` kernels, whose threads fall short of scaling evenly. */
export const cpuSeconds = (oneCoreSeconds: number, { threads = platform.cores }: DeviceSettings) =>
  oneCoreSeconds / threads ** 0.75;

/** Whether the user left the choice open, a real GPU is present, and the job outlasts finding and starting it. */
export async function isWorthTryingGpu(
  settings: DeviceSettings,
  seconds: number,
  startSeconds: number,
): Promise<boolean> {
  const isOpen =
    settings.backend === "auto" && settings.kernels === "tuned" && settings.threads === undefined;
  return isOpen && seconds > startSeconds && (await platform.hasHardwareGpu());
}

/** What `trial` makes of the GPU; or nothing, if that fails or is too small. */
export async function tryGpu<Result>(
  trial: (backend: NamedBackend) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await trial(await openBackend({ backend: "webgpu", kernels: "tuned" }));
  } catch (error) {
    if (error instanceof BackendError || error instanceof LimitError) return undefined;
    throw error;
  }
}
