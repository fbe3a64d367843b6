import { type LinearClassifier, type LinearTask, trainLinearClassifier } from "@woodchuck/classic";
import {
  denseMatrix,
  checkControls,
  type Example,
  OptionError,
  resolveOptions,
  type Source,
} from "@woodchuck/core";
import { openBackend } from "../backends/open-backend";
import { descentLearner, type Plan } from "../classifier/learner";
import { scheduleFor, stopsEarly, type Tuning } from "../classifier/schedule";
import { initialEmbeddings } from "./embeddings";
import { Mlp } from "./network";
import { dimOf, type MlpOptions, mlpOptions, type MlpSettings } from "./options";

/** Chosen on held-out parts of several training sets. */
const TUNING: Tuning = {
  rates: { sgd: 2, momentum: 0.3, adagrad: 0.1, "row-adagrad": 0.5, rmsprop: 0.01, adam: 0.01 },
  slowness: 3,
};

/** Trains a multi-layer classifier on the pooled embeddings of a text's words and n-grams. */
export async function trainMlp(
  examples: Source<Example>,
  { dev, onProgress, signal, ...given }: MlpOptions = {},
): Promise<LinearClassifier> {
  const settings = resolveOptions(mlpOptions, given);
  checkControls({ onProgress, signal });
  checkVectors(settings);
  const backend = await openBackend(settings);
  const dim = dimOf(settings);
  const { vectors } = settings;
  let noted = !vectors;

  const plan = (task: LinearTask): Plan => {
    const schedule = scheduleFor(settings, task, TUNING);
    return {
      ...schedule,
      network(ops, random) {
        const { table, wordsFound } = initialEmbeddings(task.featurizer, dim, vectors, random);
        if (!noted) onProgress?.({ type: "note", message: `${wordsFound} words start from their vectors` });
        noted = true;
        return new Mlp(ops, task, { ...settings, ...schedule }, table, random);
      },
    };
  };
  const learner = {
    ...descentLearner(() => Promise.resolve(backend), settings, plan),
    // Dropout and long training both leave a network's confidence off.
    probabilistic: !stopsEarly(settings),
    weightsPerFeature: dim,
  };
  const described = { ...settings, dim, vectors: vectors?.provenance.kind };
  return trainLinearClassifier("mlp", examples, described, learner, { dev, onProgress, signal });
}

function checkVectors({ vectors, dim, order, hashBits }: MlpSettings): void {
  if (!vectors) return;
  denseMatrix(vectors, "an MLP");
  if (dim !== undefined && dim !== vectors.dim)
    throw new OptionError(
      `\`dim\` is ${dim}, and \`vectors\` have ${vectors.dim} numbers each; leave \`dim\` out`,
    );
  if (order === 0 || hashBits !== undefined)
    throw new OptionError(
      "`vectors` needs a vocabulary of words, so no `hashBits` and an `order` of 1 or more",
    );
}
