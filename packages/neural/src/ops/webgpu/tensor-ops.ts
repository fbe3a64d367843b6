import type { Activation, Dropout, OutputLayer, RecurrentLayer, RecurrentPass } from "../dense-ops";
import type { LabelSets, Matrix, Optimizer, SparseBatch, TensorOps, UpdateRule } from "../tensor-ops";
import { clip, optimizer } from "./descent";
import type { Gpu } from "./gpu";
import { classLoss, logProbabilities, outputLoss } from "./losses";
import { type GpuMatrix, sizeOf } from "./memory";
import { multiply, sumColumns } from "./product";
import { Recorder } from "./recorder";
import { recurrent } from "./recurrent";
import { byColumn, byRow, weightedSums } from "./sparse";

/** The GPU runs these while the host records the next. */
const STEPS_AHEAD = 2;

/** `TensorOps` on the shaders in `shaders/tensor`. A failure comes out of the next `catchUp` or `read`. */
export class WebgpuTensorOps implements TensorOps {
  private readonly recorder: Recorder;
  private readonly queued: Promise<void>[] = [];

  constructor(private readonly gpu: Gpu) {
    this.recorder = new Recorder(gpu);
  }

  parameter(rows: number, columns: number, values?: Float32Array): Matrix {
    const parameter = this.recorder.memory.lasting(rows, columns);
    if (values) this.write(parameter, values);
    return parameter;
  }

  async read(matrix: GpuMatrix): Promise<Float32Array> {
    const { gpu, recorder } = this;
    recorder.submit();
    const values = gpu.read(matrix.buffer, (bytes) => new Float32Array(bytes).slice(), 4 * sizeOf(matrix));
    // An earlier failure is the cause of one here.
    values.catch(() => {});
    await recorder.checks.done;
    return values;
  }

  write({ buffer }: GpuMatrix, values: Float32Array): void {
    this.recorder.submit();
    this.recorder.checks.run(() => this.gpu.write(buffer, values));
  }

  async catchUp(): Promise<void> {
    if (this.queued.length > STEPS_AHEAD) await this.queued[0];
  }

  tidy(step: () => void): void {
    try {
      step();
    } finally {
      this.recorder.endStep();
      if (this.queued.push(this.recorder.checks.done) > STEPS_AHEAD + 1) void this.queued.shift();
    }
  }

  product(a: GpuMatrix, b: GpuMatrix, options: { transpose?: "a" | "b"; bias?: GpuMatrix } = {}): Matrix {
    const { transpose } = options;
    const result = this.temporary(
      transpose === "a" ? a.columns : a.rows,
      transpose === "b" ? b.rows : b.columns,
    );
    multiply(this.recorder, [a, b, result], options);
    return result;
  }

  columnSums(matrix: GpuMatrix): Matrix {
    const result = this.temporary(1, matrix.columns);
    sumColumns(this.recorder, matrix, result);
    return result;
  }

  add(a: GpuMatrix, b: GpuMatrix): Matrix {
    return this.elementwise("ADD", a, b);
  }

  reshape(matrix: GpuMatrix, columns: number): Matrix {
    return { ...matrix, rows: sizeOf(matrix) / columns, columns };
  }

  activate(matrix: GpuMatrix, activation: Activation): Matrix {
    return this.elementwise("ACTIVATE", matrix, undefined, activation);
  }

  activateGradient(result: GpuMatrix, upstream: GpuMatrix, activation: Activation): Matrix {
    return this.elementwise("ACTIVATE_GRADIENT", result, upstream, activation);
  }

  dropout(matrix: GpuMatrix, { rate, seed, period }: Dropout): Matrix {
    const { rows, columns } = matrix;
    const result = this.temporary(rows, columns);
    this.recorder.forEach(this.recorder.program("dropout"), [matrix, result], {
      count: rows * columns,
      maskLength: Math.min(rows, period) * columns,
      seed,
      bound: Math.floor(rate * 2 ** 32),
      scale: 1 / (1 - rate),
    });
    return result;
  }

  recurrent(layer: RecurrentLayer, projected: GpuMatrix, resets: Int32Array): RecurrentPass {
    return recurrent(this.recorder, layer, projected, resets);
  }

  outputLoss(
    hidden: GpuMatrix,
    layer: OutputLayer,
    targets: Int32Array,
    options: { total: GpuMatrix; scale: number; offsets?: Float32Array },
  ): { hidden: Matrix; table: Matrix; bias: Matrix } {
    return outputLoss(this.recorder, hidden, layer, targets, options);
  }

  logProbabilities(hidden: GpuMatrix, layer: OutputLayer, targets: Int32Array): Matrix {
    return logProbabilities(this.recorder, hidden, layer, targets);
  }

  clip(gradients: readonly GpuMatrix[], maxNorm: number): Matrix[] {
    clip(this.recorder, gradients, maxNorm);
    return [...gradients];
  }

  sparseProduct(batch: SparseBatch, table: GpuMatrix): Matrix {
    return weightedSums(this.recorder, byRow(batch), table);
  }

  sparseProductGradient(batch: SparseBatch, upstream: GpuMatrix): Matrix {
    return weightedSums(this.recorder, byColumn(batch), upstream);
  }

  crossEntropy(logits: GpuMatrix, classes: Int32Array, classWeights: GpuMatrix, total: GpuMatrix): Matrix {
    return classLoss(this.recorder, logits, classes, classWeights, total);
  }

  multiLabelCrossEntropy(
    logits: GpuMatrix,
    truth: LabelSets,
    labelWeights: GpuMatrix,
    total: GpuMatrix,
  ): Matrix {
    return classLoss(this.recorder, logits, truth, labelWeights, total);
  }

  optimizer(parameter: GpuMatrix, rule: UpdateRule): Optimizer {
    return optimizer(this.recorder, parameter, rule);
  }

  dispose(): void {
    this.recorder.dispose();
  }

  private temporary(rows: number, columns: number): GpuMatrix {
    return this.recorder.memory.temporary(rows, columns);
  }

  private elementwise(
    OPERATION: string,
    a: GpuMatrix,
    b?: GpuMatrix,
    activation: Activation = "tanh",
  ): Matrix {
    const result = this.temporary(a.rows, a.columns);
    const program = this.recorder.program("elementwise", { OPERATION, ACTIVATION: activation.toUpperCase() });
    this.recorder.forEach(program, [a, b, result], { count: Math.ceil(sizeOf(a) / 4) });
    return result;
  }
}
