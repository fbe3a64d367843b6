import { type LinearParameters, type LinearTask, scoreColumns } from "@woodchuck/classic";
import type { Random } from "@woodchuck/core";
import type { Batch } from "../classifier/batches";
import type { Network } from "../classifier/learner";
import { type ClassLoss, classLoss, initialBias } from "../classifier/loss";
import type { Matrix, Optimizer, TensorOps } from "../ops/tensor-ops";
import { updateRule } from "../optimizers/rules";
import { noise } from "./embeddings";
import { dimOf, type MlpSettings } from "./options";

/** Every step moves all the layers' weights and only a few embeddings, so the layers take shorter ones. */
const LAYER_RATE = 0.3;

interface Layer {
  readonly weights: Matrix;
  readonly bias: Matrix;
  readonly updateWeights: Optimizer;
  readonly updateBias: Optimizer;
}

/** pooled = features × embeddings; h = activation(input × W + b) for each hidden layer; logits = h × W + b. */
export class Mlp implements Network {
  private readonly embeddings: Matrix;
  private readonly updateEmbeddings: Optimizer;
  private readonly layers: Layer[];
  private readonly loss: ClassLoss;

  constructor(
    private readonly ops: TensorOps,
    task: LinearTask,
    private readonly settings: MlpSettings,
    table: Float32Array,
    private readonly random: Random,
  ) {
    const rule = updateRule({ ...settings, l1: 0 });
    const widths = [
      dimOf(settings),
      ...Array<number>(settings.layers).fill(settings.units),
      scoreColumns(task.targets),
    ];
    this.loss = classLoss(ops, task);
    this.embeddings = ops.parameter(1 + task.featureCount, widths[0], table);
    this.updateEmbeddings = ops.optimizer(this.embeddings, rule);
    this.layers = widths.slice(1).map((outputs, index) => {
      const inputs = widths[index];
      // Glorot and Bengio 2010.
      const bound = Math.sqrt(6 / (inputs + outputs));
      const weights = ops.parameter(inputs, outputs, noise(inputs * outputs, bound, random));
      // Hard tanh is linear around zero, where the pooled embeddings start, so its biases reach the corners.
      const hiddenBias = settings.activation === "hardtanh" ? noise(outputs, 1, random) : undefined;
      const bias = ops.parameter(1, outputs, index === settings.layers ? initialBias(task) : hiddenBias);
      return {
        weights,
        bias,
        updateWeights: ops.optimizer(weights, { ...rule, l2: rule.l2 / task.matrix.rowCount }),
        updateBias: ops.optimizer(bias, { ...rule, l2: 0 }),
      };
    });
  }

  addLoss(batch: Batch, total: Matrix): void {
    this.loss(this.forward(batch, (input) => input).logits, batch, total);
  }

  step(whole: Batch, rate: number, total: Matrix): void {
    const { ops, layers, settings } = this;
    const batch = this.withoutSomeFeatures(whole);
    const seeds = layers.map(() => this.random.uint32());
    const drop = (matrix: Matrix, layer: number) =>
      settings.dropout > 0
        ? ops.dropout(matrix, { rate: settings.dropout, seed: seeds[layer], period: matrix.rows })
        : matrix;
    const { inputs, dropped, logits } = this.forward(batch, drop);
    let upstream = this.loss(logits, batch, total);
    for (let index = layers.length - 1; index >= 0; index--) {
      const { weights, updateWeights, updateBias } = layers[index];
      const dInput = drop(ops.product(upstream, weights, { transpose: "b" }), index);
      updateWeights.step(ops.product(dropped[index], upstream, { transpose: "a" }), LAYER_RATE * rate);
      updateBias.step(ops.columnSums(upstream), LAYER_RATE * rate);
      upstream = index > 0 ? ops.activateGradient(inputs[index], dInput, settings.activation) : dInput;
    }
    this.updateEmbeddings.step(ops.sparseProductGradient(batch, upstream), rate, batch);
  }

  async read(): Promise<LinearParameters> {
    const { ops, embeddings } = this;
    const table = await ops.read(embeddings);
    const layers = [];
    for (const { weights, bias } of this.layers)
      layers.push({ weights: await ops.read(weights), bias: await ops.read(bias) });
    return {
      weights: table.subarray(embeddings.columns),
      bias: table.slice(0, embeddings.columns),
      head: { activation: this.settings.activation, layers },
    };
  }

  /** Each layer's input, before and after dropout, and the logits. */
  private forward(batch: Batch, drop: (input: Matrix, layer: number) => Matrix) {
    const { ops } = this;
    const inputs: Matrix[] = [];
    const dropped: Matrix[] = [];
    let sums = ops.sparseProduct(batch, this.embeddings);
    this.layers.forEach(({ weights, bias }, index) => {
      inputs[index] = index > 0 ? ops.activate(sums, this.settings.activation) : sums;
      dropped[index] = drop(inputs[index], index);
      sums = ops.product(dropped[index], weights, { bias });
    });
    return { inputs, dropped, logits: sums };
  }

  /** Word dropout (Iyyer et al. 2015). A row's first entry is the bias, which stays. */
  private withoutSomeFeatures(batch: Batch): Batch {
    const { featureDropout } = this.settings;
    if (featureDropout === 0) return batch;
    const [bound, scale] = [featureDropout * 2 ** 32, 1 / (1 - featureDropout)];
    const rowStarts = new Int32Array(batch.rowStarts.length);
    const [columns, values] = [batch.columns.slice(), batch.values.slice()];
    let kept = 0;
    for (let row = 1; row < rowStarts.length; row++) {
      let entry = batch.rowStarts[row - 1];
      columns[kept] = columns[entry];
      values[kept++] = values[entry++];
      for (const end = batch.rowStarts[row]; entry < end; entry++) {
        columns[kept] = columns[entry];
        values[kept] = scale * values[entry];
        kept += Number(this.random.uint32() >= bound);
      }
      rowStarts[row] = kept;
    }
    return { ...batch, rowStarts, columns: columns.subarray(0, kept), values: values.subarray(0, kept) };
  }
}
