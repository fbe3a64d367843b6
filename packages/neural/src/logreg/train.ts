import {
  learnTrainingData,
  LinearClassifier,
  scoreColumns,
  type TrainingData,
  transformDevData,
} from "@woodchuck/classic";
import {
  allFinite,
  type Controls,
  diverged,
  type Example,
  indices,
  Random,
  resolveOptions,
  runTraining,
  type Source,
  splitNotes,
  stratifiedHoldout,
  type Trainee,
} from "@woodchuck/core";
import { announce, openBackend } from "../backends/open-backend";
import type { TensorOps } from "../ops/tensor-ops";
import { Batches } from "./batches";
import { descentFor } from "./defaults";
import { LogisticRegression } from "./model";
import { type LogregOptions, logregOptions, type LogregSettings } from "./options";

/** Fewer held-out examples than this say too little about when to stop. */
const SMALLEST_HOLDOUT = 50;
const DEV_BATCH_SIZE = 256;

/** Trains binary or multinomial logistic regression on the word n-grams of labelled texts. */
export async function trainLogisticRegression(
  examples: Source<Example>,
  { dev, onProgress, signal, ...given }: LogregOptions = {},
): Promise<LinearClassifier> {
  const settings = resolveOptions(logregOptions, given);
  const controls = { onProgress, signal };
  const backend = await openBackend(settings);
  const data = await learnTrainingData(examples, settings, controls);
  const devData = dev && (await transformDevData(dev, data, controls));
  announce(backend, controls);
  const fitter = new Fitter(await backend.tensorOps(), data, settings, controls);
  const { table, ...run } = devData
    ? await fitter.fitAll({
        dev: new Batches(devData, indices(devData.classes.length), data.featurizer.size, DEV_BATCH_SIZE),
      })
    : await fitter.fitByHoldout();
  if (!allFinite(table)) throw diverged();

  const biasStart = table.length - scoreColumns(data.labels.length);
  const { options, notes } = splitNotes(settings);
  return new LinearClassifier(
    data.labels,
    data.featurizer,
    { weights: table.subarray(0, biasStart), bias: table.subarray(biasStart) },
    {
      kind: "logreg",
      options,
      training: { backend: backend.name, ...run },
      datasheet: { ...data.datasheet, ...notes },
    },
  );
}

interface Fit {
  /** The weights, and then the bias. */
  table: Float32Array;
  epochs: number;
  devLoss?: number;
}

class Fitter {
  private readonly random: Random;

  constructor(
    private readonly ops: TensorOps,
    private readonly data: TrainingData,
    private readonly settings: LogregSettings,
    private readonly controls: Controls,
  ) {
    this.random = new Random(settings.seed);
  }

  /** Lets a part of the examples choose the number of epochs, and then trains on them all. */
  async fitByHoldout(): Promise<Fit> {
    const { data, settings } = this;
    const { train, held } = stratifiedHoldout(data.classes, settings.holdout, this.random);
    if (held.length < SMALLEST_HOLDOUT) return this.fitAll({});
    const { epochs, devLoss } = await this.fit("trial", train, {
      dev: new Batches(data, held, data.featurizer.size, DEV_BATCH_SIZE),
      discard: true,
    });
    return {
      ...(await this.fitAll({ epochs: Math.max(epochs, descentFor(settings, data).fewestEpochs) })),
      devLoss,
    };
  }

  fitAll(plan: { dev?: Batches; epochs?: number }): Promise<Fit> {
    return this.fit("training", indices(this.data.classes.length), plan);
  }

  /** Trains from zero on `rows`. With `dev`, stops early and returns the best epoch's weights. */
  private async fit(
    stage: string,
    rows: Int32Array,
    { dev, epochs, discard }: { dev?: Batches; epochs?: number; discard?: boolean },
  ): Promise<Fit> {
    const { ops, data, settings } = this;
    const descent = descentFor(settings, data);
    const examples = new Batches(data, this.random.shuffle(rows), data.featurizer.size, descent.batchSize);
    let table: Float32Array = new Float32Array(0);
    try {
      const model = new LogisticRegression(
        ops,
        data.featurizer.size,
        scoreColumns(data.labels.length),
        descent,
      );
      const checkpoint = async () => void (table = await ops.read(model.weights));
      const trainee: Trainee = {
        unit: "examples",
        unitsPerEpoch: rows.length,
        runEpoch: (_, meter) =>
          model.trainEpoch(examples, this.random.shuffle(indices(examples.count)), meter),
        devLoss: dev && (() => model.meanLoss(dev)),
        checkpoint: dev && !discard ? checkpoint : undefined,
      };
      const run = await runTraining(trainee, {
        stage,
        epochs: epochs ?? descent.epochs,
        patience: descent.patience,
        ...this.controls,
      });
      if (!dev) await checkpoint();
      return { table, epochs: run.bestEpoch, devLoss: run.devLoss };
    } finally {
      ops.dispose();
    }
  }
}
