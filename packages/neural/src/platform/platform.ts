import type { BlockStore } from "@woodchuck/core";
import type { EncoderPool, Preprocessor } from "@woodchuck/text";
import type { GlovePool } from "../glove/kernel";
import type { NativeRuntime } from "../ops/tensorflow/native";
import type { SkipgramPool } from "../ops/wasm/negative-sampler";
import type { StartWorker } from "../ops/wasm/workspace";

/** `unguarded` suits only shaders that keep inside their arrays, write workgroup memory before reading it and never divide by 0. */
export type Guarding = "guarded" | "unguarded";

/** What differs between Node and other runtimes. The `#platform` import resolves to the one that fits. */
export interface Platform {
  readonly cores: number;
  createBlockStore(): BlockStore;
  startEncoderPool(preprocessor: Preprocessor, cores: number): Promise<EncoderPool | undefined>;
  loadWebgpu(guarding?: Guarding): Promise<GPU | undefined>;
  /** Whether `auto` should try WebGPU. */
  hasHardwareGpu(): Promise<boolean>;
  startSkipgramWorkers?(threads: number): Promise<SkipgramPool>;
  startGloveWorkers?(threads: number): Promise<GlovePool>;
  readonly startTensorWorker?: StartWorker;
  loadNativeTensorflow?(name: "tensorflow" | "tensorflow-gpu"): NativeRuntime;
}
