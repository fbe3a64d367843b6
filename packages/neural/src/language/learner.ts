import type { LanguageCorpus } from "@woodchuck/classic";
import {
  type Arrays,
  type EpochHistory,
  type FloatArrays,
  Random,
  randomAt,
  type StepLearner,
} from "@woodchuck/core";
import type { Optimizer, TensorOps } from "../ops/tensor-ops";
import { networkRule, optimizers } from "../optimizers/rules";
import { rateShare } from "../optimizers/schedules";
import type { Architecture } from "./architecture";
import type { Descent } from "./defaults";
import { Backpropagation } from "./gradients";
import { initialWeights } from "./initial-weights";
import type { Matrices } from "./layers";
import { Network, readAll, writeAll } from "./network";
import type { NetworkSettings } from "./options";
import { TrainingText } from "./training-text";
import { WordSampler } from "./word-sampler";

export interface BatchShape {
  readonly streams: number;
  readonly steps: number;
}

type Settings = Descent & Pick<NetworkSettings, "seed" | "l2" | "initRange">;

/** Takes a network through the steps of gradient descent. A step reads nothing back from the backend. */
export class Learner implements StepLearner {
  readonly network: Network;
  readonly stepsPerEpoch: number;
  private readonly batches: TrainingText;
  private readonly backpropagation: Backpropagation;
  private readonly optimizers: readonly { name: string; optimizer: Optimizer }[];
  private readonly memory: Matrices;
  /** All that a step changes besides the weights. */
  private readonly state: Matrices;
  private readonly stepSeed: number;

  constructor(
    private readonly ops: TensorOps,
    architecture: Architecture,
    text: LanguageCorpus,
    shape: BatchShape,
    private readonly settings: Settings,
  ) {
    const { resetRate, softmax, samples, l2 } = settings;
    const random = new Random(settings.seed);
    this.stepSeed = random.uint32();
    const { window } = architecture;
    this.batches = new TrainingText(text, { ...shape, window, resetRate, seed: random.uint32() });
    this.stepsPerEpoch = this.batches.stepsPerEpoch;

    const weights = initialWeights(architecture, text, settings.initRange, random);
    const network = (this.network = new Network(ops, architecture, weights));
    const sampler =
      softmax === "sampled" ? new WordSampler(text.corpus.vocabulary.counts, samples) : undefined;
    this.backpropagation = new Backpropagation(network, settings.dropout, sampler);
    this.optimizers = architecture.parameters.map(({ name, range }) => ({
      name,
      optimizer: ops.optimizer(network.parameters[name], networkRule(settings.optimizer, range > 0 ? l2 : 0)),
    }));
    this.memory = network.createMemory(shape.streams);
    const averages = this.optimizers.flatMap(({ name, optimizer }) =>
      optimizer.state.map((matrix, index) => [`${name}.${index}`, matrix] as const),
    );
    this.state = { ...this.memory, ...Object.fromEntries(averages) };
  }

  step(step: number, { setbacks }: Pick<EpochHistory, "setbacks">): Promise<void> {
    const { ops, settings } = this;
    const share = rateShare(settings, step / this.stepsPerEpoch, setbacks);
    const rate = settings.learningRate * share * (optimizers[settings.optimizer].correction?.(step + 1) ?? 1);
    const batch = this.batches.batchAt(step);
    const random = new Random(randomAt(this.stepSeed, step));
    ops.tidy(() => {
      const { gradients, tableRows } = this.backpropagation.gradientsOf(batch, this.memory, random);
      const inOrder = this.optimizers.map(({ name }) => gradients[name]);
      const clipped = settings.clip > 0 ? ops.clip(inOrder, settings.clip) : inOrder;
      this.optimizers.forEach(({ name, optimizer }, index) => {
        const rows = tableRows[name];
        optimizer.step(clipped[index], rate, rows && { tableRows: rows });
      });
    });
    return ops.catchUp();
  }

  async takeLoss(): Promise<number> {
    const { total } = this.backpropagation;
    const [loss] = await this.ops.read(total);
    this.ops.write(total, new Float32Array(1));
    return loss;
  }

  readWeights(): Promise<FloatArrays> {
    return readAll(this.ops, this.network.parameters);
  }

  readState(): Promise<FloatArrays> {
    return readAll(this.ops, this.state);
  }

  restore(weights: Arrays, state: Arrays): void {
    writeAll(this.ops, this.network.parameters, weights);
    writeAll(this.ops, this.state, state);
  }
}
