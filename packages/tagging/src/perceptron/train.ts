import {
  indices,
  option,
  ProgressMeter,
  type Trainee,
  Random,
  runTraining,
  type Source,
  type TaggedSentence,
} from "@woodchuck/core";
import { extractFeatures, extractHeldOut } from "../features/extract";
import { taggerFeatureOptions } from "../features/options";
import { LinearScorer } from "../linear/linear-scorer";
import { layOutWeights } from "../linear/weight-layout";
import type { LatticeTagger } from "../tagger/lattice-tagger";
import {
  type Learned,
  type TaggerOptions,
  taggerOptions,
  type TrainingJob,
  trainTagger,
} from "../tagger/train";
import { PARTS } from "./averaged-weights";
import { CorpusScorer } from "./corpus-scorer";
import { CALIBRATION_TOKENS, HeldOut, lowestTemperature } from "./held-out";
import { type Snapshot, StructuredPerceptron } from "./perceptron";

/** Averaged weights keep growing. On held-out data, the best temperature rises as about this power of the epochs. */
const TEMPERATURE_GROWTH = 0.08;

const MOST_EPOCHS = 30;

/** Five epochs gain nearly all there is to gain, once they come to a few thousand steps. */
const epochsFor = (sentences: number) => Math.min(MOST_EPOCHS, Math.max(5, Math.ceil(3000 / sentences)));

export const perceptronTaggerOptions = {
  epochs: option.integer(
    undefined,
    "the most passes over the data (default: 5, or up to 30 on little data or with held-out data)",
    { min: 1 },
  ),
  margin: option.number(
    50,
    "keep learning until each right tag wins by this much; 0 is the textbook perceptron",
    { max: 1000 },
  ),
  patience: option.integer(3, "with held-out data, stop after this many epochs without a gain", { min: 1 }),
  seed: option.integer(1, "fixes the order of the sentences"),
  ...taggerFeatureOptions,
  ...taggerOptions,
};

export type PerceptronTaggerOptions = TaggerOptions<typeof perceptronTaggerOptions>;

/** Trains an averaged structured perceptron, with calibrated confidences. */
export function trainPerceptronTagger(
  sentences: Source<TaggedSentence>,
  options: PerceptronTaggerOptions = {},
): Promise<LatticeTagger> {
  return trainTagger("perceptron-tagger", perceptronTaggerOptions, sentences, options, learn);
}

async function learn({
  corpus,
  dev,
  options,
  controls,
}: TrainingJob<typeof perceptronTaggerOptions>): Promise<Learned> {
  const { starts, tags, tagSet } = corpus;
  const { featureSet, features } = await extractFeatures(corpus, options, controls);
  const layout = layOutWeights(features, tags, tagSet.size);
  const perceptron = new StructuredPerceptron(corpus, features, layout, options.margin);
  const random = new Random(options.seed);
  const sentences = indices(starts.length - 1);
  const heldOut =
    dev &&
    new HeldOut(
      dev,
      new CorpusScorer(await extractHeldOut(featureSet, dev, controls), layout),
      indices(dev.starts.length - 1),
    );
  let latest: Snapshot | undefined;
  let best: Snapshot | undefined;
  let firstTemperature = 1;

  const learnAll = async (some: Int32Array, epoch: number, meter: ProgressMeter) => {
    let mistakes = 0;
    for (const sentence of random.shuffle(some)) {
      mistakes += perceptron.visit(sentence, epoch);
      if (meter.advance(starts[sentence + 1] - starts[sentence])) await meter.pause();
    }
    return mistakes;
  };
  // Without held-out data, the last sentences stand in for it until the first epoch gets to them.
  const learnAndCalibrate = async (meter: ProgressMeter) => {
    const split = calibrationStart(starts);
    const mistakes = await learnAll(sentences.subarray(0, split), 1, meter);
    firstTemperature = await new HeldOut(corpus, perceptron.scorer, sentences.subarray(split)).fitTemperature(
      perceptron.average(),
      meter,
    );
    return mistakes + (await learnAll(sentences.subarray(split), 1, meter));
  };
  const trainee: Trainee = {
    unit: "tokens",
    unitsPerEpoch: tags.length,
    runEpoch: async (epoch, meter) =>
      (await (epoch === 1 && !heldOut ? learnAndCalibrate(meter) : learnAll(sentences, epoch, meter))) /
      tags.length,
    devLoss: heldOut && ((meter) => heldOut.errorRate((latest = perceptron.average()), meter)),
    checkpoint: () => Promise.resolve(void (best = latest)),
  };
  const run = await runTraining(trainee, {
    stage: "training",
    epochs: options.epochs ?? (dev ? MOST_EPOCHS : epochsFor(sentences.length)),
    patience: options.patience,
    ...controls,
  });

  best ??= perceptron.average();
  const fitted = heldOut
    ? await heldOut.fitTemperature(best, new ProgressMeter(controls, "calibrating", "tokens"))
    : firstTemperature * run.epochsRun ** TEMPERATURE_GROWTH;
  const temperature = Math.max(fitted, lowestTemperature(best));
  const scorer = LinearScorer.fromParameters(featureSet, tagSet, {
    layout,
    ...best,
    scale: 1 / (PARTS * temperature),
  });
  return { scorer, training: { ...run, temperature } };
}

/** The first of the sentences at the end that hold `CALIBRATION_TOKENS`, or a tenth of a small corpus. */
function calibrationStart(starts: Int32Array): number {
  const tokens = starts[starts.length - 1];
  const first = tokens - Math.min(CALIBRATION_TOKENS, tokens / 10);
  return Math.min(
    starts.length - 2,
    starts.findIndex((start) => start >= first),
  );
}
