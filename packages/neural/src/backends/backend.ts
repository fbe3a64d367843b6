import type { GloveFitter, GloveJob } from "../glove/fitter";
import { ReferenceGloveFitter } from "../glove/reference-fitter";
import type { NegativeSampler, SamplingJob } from "../ops/negative-sampling";
import { ReferenceNegativeSampler } from "../ops/reference/negative-sampler";
import type { Runtime } from "../ops/reference/runtime";
import { ReferenceTensorOps } from "../ops/reference/tensor-ops";
import type { TensorOps } from "../ops/tensor-ops";

/** A device and the ops that run on it. */
export interface Backend {
  /** What runs the ops, in words. */
  readonly description: string;
  /** Only the `wasm` kernels heed `threads`. */
  tensorOps(threads?: number): Promise<TensorOps>;
  negativeSampler(job: SamplingJob, threads: number): Promise<NegativeSampler>;
  /** Absent where there is no kernel for it. */
  readonly gloveFitter?: (job: GloveJob, threads: number) => Promise<GloveFitter>;
}

export function referenceBackend(runtime: Runtime, description: string): Backend {
  return {
    description,
    tensorOps: () => Promise.resolve(new ReferenceTensorOps(runtime)),
    negativeSampler: (job) => Promise.resolve(new ReferenceNegativeSampler(runtime, job)),
    gloveFitter: (job) => Promise.resolve(new ReferenceGloveFitter(runtime, job)),
  };
}
