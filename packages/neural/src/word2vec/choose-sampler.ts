import { platform } from "#platform";
import type { Corpus } from "@woodchuck/core";
import { cpuSeconds, type DeviceSettings, isWorthTryingGpu, tryGpu } from "../backends/faster-gpu";
import type { NamedBackend } from "../backends/open-backend";
import type { NegativeSampler, SamplingJob } from "../ops/negative-sampling";

/** Words a second on one core, times dimensions, window and targets. */
const CORE_SPEED = 3e9;

/** CBOW visits each row of a window once. That costs this many of skip-gram's pairs. */
const CBOW_ROW_COST = 1.3;

/** A shorter job ends on the CPU before a GPU has been found and started. */
const WORTH_A_GPU_SECONDS = 2;
const TRIAL_BLOCKS = 32;

export interface ChosenSampler {
  readonly backend: NamedBackend;
  readonly sampler: NegativeSampler;
}

/** The sampler of `backend`; or, if the user left the choice open, that of a GPU which proves faster. */
export async function chooseSampler(
  backend: NamedBackend,
  job: SamplingJob,
  corpus: Corpus,
  settings: DeviceSettings,
): Promise<ChosenSampler> {
  const { threads = platform.cores } = settings;
  const { architecture, workload, dim, window, negatives } = job;
  const work = architecture === "cbow" ? CBOW_ROW_COST * (window + 1 + negatives) : window * (1 + negatives);
  const seconds = cpuSeconds((workload * dim * work) / CORE_SPEED, settings);
  const onGpu =
    !job.parts &&
    (await isWorthTryingGpu(settings, seconds, WORTH_A_GPU_SECONDS)) &&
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
  const chosen = await tryGpu(async (backend) => {
    sampler = await backend.negativeSampler(job, 1);
    const startedAt = performance.now();
    await sampler.train(blocks, async () => {});
    const secondsPerId =
      (performance.now() - startedAt) / 1000 / blocks.reduce((sum, { ids }) => sum + ids.length, 0);
    return secondsPerId * job.workload < secondsToBeat ? { backend, sampler } : undefined;
  });
  if (!chosen) await sampler?.dispose();
  return chosen;
}
