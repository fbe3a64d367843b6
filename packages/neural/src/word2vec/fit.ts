import {
  allFinite,
  type Controls,
  type Corpus,
  diverged,
  indices,
  type Random,
  runTraining,
  type Trainee,
} from "@woodchuck/core";
import type { NegativeSampler, SamplingJob, TrainingBlock, VectorTable } from "../ops/negative-sampling";

export interface Descent extends Controls {
  readonly stage: string;
  readonly epochs: number;
  readonly learningRate: number;
}

/** Trains `sampler`, disposes of it, and returns one of its tables. */
export async function fit(
  corpus: Corpus,
  sampler: NegativeSampler,
  random: Random,
  { learningRate, ...schedule }: Descent,
  table: VectorTable,
): Promise<Float32Array> {
  // A new order each epoch keeps a corpus sorted by topic or date from leaving its end on the vectors.
  function* blocksOf(epoch: number): Generator<TrainingBlock> {
    for (const [done, index] of random.shuffle(indices(corpus.blockCount)).entries()) {
      const progress = (epoch - 1 + done / corpus.blockCount) / schedule.epochs;
      yield { ids: corpus.block(index), seed: random.uint32(), rate: learningRate * (1 - progress) };
    }
  }
  const trainee: Trainee = {
    unit: "words",
    unitsPerEpoch: corpus.tokenCount,
    async runEpoch(epoch, meter) {
      await sampler.train(blocksOf(epoch), async (blockCount) => {
        if (meter.advance((blockCount * corpus.tokenCount) / corpus.blockCount)) await meter.pause();
      });
      return undefined;
    },
  };
  try {
    await runTraining(trainee, schedule);
    const values = await sampler.read(table);
    if (!allFinite(values)) throw diverged();
    return values;
  } finally {
    await sampler.dispose();
  }
}

/**
 * Multiplying the inputs by k, and dividing the outputs by k and the rate by k², leaves the scores and
 * the outputs' learning as they were, but slows the inputs' learning by k⁴. So no kernel needs a
 * second form to hold them still.
 */
const HOLD = 4;

const scaled = (values: Float32Array, factor: number) => values.map((value) => value * factor);

/**
 * Output vectors that suit the inputs of `start`. Models do not hold theirs, which would double every
 * file, and training against random ones would pull the words of the new text away from all others.
 */
export async function refitOutputs(
  corpus: Corpus,
  start: Record<VectorTable, Float32Array>,
  open: (start: SamplingJob["start"]) => Promise<NegativeSampler>,
  random: Random,
  descent: Descent,
): Promise<Float32Array> {
  const sampler = await open({
    inputs: scaled(start.inputs, HOLD),
    outputs: scaled(start.outputs, 1 / HOLD),
  });
  const learningRate = descent.learningRate / HOLD ** 2;
  return scaled(await fit(corpus, sampler, random, { ...descent, learningRate }, "outputs"), HOLD);
}
