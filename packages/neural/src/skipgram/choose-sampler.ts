import { platform } from "#platform";
import { BackendError, type Corpus, LimitError } from "@woodchuck/core";
import { type BackendSettings, type NamedBackend, openBackend } from "../backends/open-backend";
import type { NegativeSampler, SamplingJob } from "../ops/negative-sampling";

/** Words a second on one core, times dimensions, window and targets. */
const CORE_SPEED = 3e9;

/** A shorter job ends on the CPU before a GPU has been found and started. */
const WORTH_A_GPU_SECONDS = 2;
const TRIAL_BLOCKS = 32;

export interface ChosenSampler {
  readonly backend: NamedBackend;
  readonly sampler: NegativeSampler;
}

/** A rough time for the job on the `wasm` kernel, whose threads fall short of scaling evenly. */
function cpuSeconds({ workload, dim, window, negatives }: SamplingJob, threads: number): number {
  return (workload * dim * window * (1 + negatives)) / (CORE_SPEED * threads ** 0.75);
}

/** The sampler of `backend`; or, if the user left the choice open, that of a GPU which proves faster. */
export async function chooseSampler(
  backend: NamedBackend,
  job: SamplingJob,
  corpus: Corpus,
  settings: BackendSettings & { threads?: number },
): Promise<ChosenSampler> {
  const { threads = platform.cores } = settings;
  const open = settings.backend === "auto" && settings.kernels === "tuned" && settings.threads === undefined;
  const seconds = cpuSeconds(job, threads);
  const onGpu =
    open &&
    seconds > WORTH_A_GPU_SECONDS &&
    (await platform.hasHardwareGpu()) &&
    (await gpuIfFaster(job, corpus, seconds));
  return onGpu || { backend, sampler: await backend.negativeSampler(job, threads) };
}

/** Times a few blocks at rate 0, which leaves the vectors as they are. */
export async function gpuIfFaster(
  job: SamplingJob,
  corpus: Corpus,
  secondsToBeat: number,
): Promise<ChosenSampler | undefined> {
  const blocks = Array.from({ length: Math.min(TRIAL_BLOCKS, corpus.blockCount) }, (_, index) => ({
    ids: corpus.block(index),
    seed: index,
    rate: 0,
  }));
  let sampler: NegativeSampler | undefined;
  try {
    const backend = await openBackend({ backend: "webgpu", kernels: "tuned" });
    sampler = await backend.negativeSampler(job, 1);
    const startedAt = performance.now();
    await sampler.train(blocks, async () => {});
    const secondsPerId =
      (performance.now() - startedAt) / 1000 / blocks.reduce((sum, { ids }) => sum + ids.length, 0);
    if (secondsPerId * job.workload < secondsToBeat) return { backend, sampler };
  } catch (error) {
    if (!(error instanceof BackendError || error instanceof LimitError)) throw error;
  }
  await sampler?.dispose();
  return undefined;
}
