import { MemoryBlockStore } from "@woodchuck/core";
import type { Platform } from "./platform";

export const platform: Platform = { cores: 1, createBlockStore: () => new MemoryBlockStore() };
