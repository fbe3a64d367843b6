import { type Resolved, runTraining, type Source, type TaggedSentence, type Trainee } from "@woodchuck/core";
import { threads } from "#crf-threads";
import { extractFeatures, extractHeldOut } from "../features/extract";
import { Lbfgs } from "../lbfgs/lbfgs";
import { LinearScorer } from "../linear/linear-scorer";
import { layOutWeights } from "../linear/weight-layout";
import type { LatticeTagger } from "../tagger/lattice-tagger";
import { type Learned, type TaggerOptions, type TrainingJob, trainTagger } from "../tagger/train";
import { Likelihood } from "./likelihood";
import { crfOptions } from "./options";
import { Parameters } from "./parameters";
import { Workshop } from "./workshop";

export type CrfOptions = TaggerOptions<typeof crfOptions>;

const STEPS_PER_EPOCH = 5;
/** An earlier epoch may gain little and yet be far from the minimum. */
const LEAST_EPOCHS = 4;
/** Fewer tokens than this do not repay a thread's start. */
const TOKENS_PER_THREAD = 12_000;
/** With more tags than this the transitions take most of the time, so more unlikely tags are passed over. */
const MANY_TAGS = 64;

/** Weights against a tag help accuracy a little, so common features get them, as far as memory allows. */
const fullRowFrom = (tagCount: number) => Math.max(10, tagCount / 4);

/** Trains a linear-chain conditional random field. The model is the same on any number of threads. */
export function trainCrf(
  sentences: Source<TaggedSentence>,
  options: CrfOptions = {},
): Promise<LatticeTagger> {
  return trainTagger("crf", crfOptions, sentences, options, async (job) => {
    const workshop = new Workshop();
    try {
      const worthwhile = Math.floor(job.corpus.tags.length / TOKENS_PER_THREAD);
      workshop.hire(Math.min(job.options.threads ?? threads.cores, worthwhile), job.controls);
      return await learn(workshop, job);
    } finally {
      workshop.team.close();
    }
  });
}

async function learn(
  workshop: Workshop,
  { corpus, dev, options, controls }: TrainingJob<typeof crfOptions>,
): Promise<Learned> {
  const { tagSet } = corpus;
  const { featureSet, features } = await extractFeatures(corpus, options, controls);
  const layout = layOutWeights(features, corpus.tags, tagSet.size, fullRowFrom(tagSet.size));
  const parameters = new Parameters(layout);
  const likelihood = new Likelihood(workshop, {
    parameters,
    mayFollow: tagSet.mayFollow,
    training: { corpus, features },
    heldOut: dev && { corpus: dev, features: await extractHeldOut(featureSet, dev, controls) },
    l2: options.l2,
    negligible: tagSet.size > MANY_TAGS ? 1e-4 : 1e-5,
  });
  const { trainee, best } = traineeOf(likelihood, options, corpus.tags.length, dev !== undefined);
  const run = await runTraining(trainee, {
    ...controls,
    stage: "training",
    epochs: options.epochs,
    patience: options.patience,
  });
  const scorer = LinearScorer.fromParameters(featureSet, tagSet, { layout, ...parameters.unpack(best) });
  return { scorer, training: { ...run } };
}

/** `best` holds the parameters of the best epoch. */
function traineeOf(
  likelihood: Likelihood,
  { l1, tolerance }: Resolved<typeof crfOptions>,
  tokenCount: number,
  hasDev: boolean,
): { trainee: Trainee; best: Float32Array } {
  const { space, point } = likelihood;
  const best = hasDev ? space.create() : point;
  const optimizer = new Lbfgs(space, likelihood, l1);
  likelihood.measureCurvature();
  let converged = false;
  const trainee: Trainee = {
    unit: "tokens",
    unitsPerEpoch: STEPS_PER_EPOCH * tokenCount,
    async runEpoch(epoch, meter) {
      const before = optimizer.value;
      for (let step = 1; step <= STEPS_PER_EPOCH && !converged; step++) {
        converged = !optimizer.step();
        // The curvature changes fast at first.
        if (!converged && (epoch === 1 || step === STEPS_PER_EPOCH)) likelihood.measureCurvature();
        if (meter.advance(tokenCount)) await meter.pause();
      }
      converged ||= epoch >= LEAST_EPOCHS && before - optimizer.value < tolerance * optimizer.value;
      return optimizer.value / tokenCount;
    },
    hasConverged: () => converged,
    ...(hasDev && {
      devLoss: () => Promise.resolve(likelihood.heldOutErrorRate()),
      checkpoint: () => Promise.resolve(space.copy(best, point)),
    }),
  };
  return { trainee, best: space.view(best) };
}
