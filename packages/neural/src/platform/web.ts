import { MemoryBlockStore } from "@woodchuck/core";
import type { Platform } from "./platform";

export const platform: Platform = {
  cores: 1,
  createBlockStore: () => new MemoryBlockStore(), // A page decides for itself whether to use the visitor's GPU.
  hasHardwareGpu: () => Promise.resolve(false),
  startEncoderPool: () => Promise.resolve(undefined),
  loadWebgpu: () => Promise.resolve(globalThis.navigator?.gpu),
};
