import { cpuSeconds, type DeviceSettings, isWorthTryingGpu, tryGpu } from "../backends/faster-gpu";
import type { NamedBackend } from "../backends/open-backend";
import type { TensorOps } from "../ops/tensor-ops";
import { type Architecture, OUTPUT_BIAS } from "./architecture";
import type { Learner } from "./learner";

/** Floating-point operations a second on one core. */
const CORE_SPEED = 5e10;

/** A shorter job ends on the CPU before a GPU has been found, has compiled its shaders and has been timed. */
const WORTH_A_GPU_SECONDS = 10;
const TRIAL_STEPS = 4;

export interface NetworkJob {
  readonly architecture: Architecture;
  readonly tokens: number;
  readonly tokensPerStep: number;
  readonly epochs: number;
  /** For a sampled softmax. */
  readonly samples?: number;
  createLearner(ops: TensorOps): Learner;
}

/** Forward and back, each weight in use takes three multiplications and three additions for each token. */
function operationsOf({
  architecture,
  tokens,
  tokensPerStep,
  epochs,
  samples = Infinity,
}: NetworkJob): number {
  const { hidden, parameters, outputTable } = architecture;
  const competing = parameters
    .filter(({ name }) => name === outputTable || name === OUTPUT_BIAS)
    .map(({ rows, columns }) => ({ rows: Math.min(rows, samples + tokensPerStep), columns }));
  const weights = [...hidden.parameters, ...competing].reduce(
    (sum, { rows, columns }) => sum + rows * columns,
    0,
  );
  return 6 * weights * tokens * epochs;
}

/** `backend`; or, if the user left the choice open, a GPU which proves faster. */
export async function chooseBackend(
  backend: NamedBackend,
  job: NetworkJob,
  settings: DeviceSettings,
): Promise<NamedBackend> {
  const seconds = cpuSeconds(operationsOf(job) / CORE_SPEED, settings);
  if (!(await isWorthTryingGpu(settings, seconds, WORTH_A_GPU_SECONDS))) return backend;
  return (await gpuIfFaster(job, seconds)) ?? backend;
}

/** Times a few steps of a network that is then thrown away. The first step compiles the shaders, and is not timed. */
export function gpuIfFaster(job: NetworkJob, secondsToBeat: number): Promise<NamedBackend | undefined> {
  return tryGpu(async (backend) => {
    const ops = await backend.tensorOps();
    try {
      const learner = job.createLearner(ops);
      const secondsPerStep = async (steps: number) => {
        const startedAt = performance.now();
        for (let step = 0; step < steps; step++) await learner.step(0, { setbacks: 0 });
        await learner.takeLoss();
        return (performance.now() - startedAt) / 1000 / steps;
      };
      await secondsPerStep(1);
      const seconds = (await secondsPerStep(TRIAL_STEPS)) * learner.stepsPerEpoch * job.epochs;
      return seconds < secondsToBeat ? backend : undefined;
    } finally {
      ops.dispose();
    }
  });
}
