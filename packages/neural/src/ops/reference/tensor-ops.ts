import type { LabelSets, Matrix, Optimizer, SparseBatch, TensorOps, UpdateRule } from "../tensor-ops";
import { ReferenceDenseOps } from "./dense-ops";
import { referenceOptimizer } from "./optimizer";
import { activate, column, sumBySegment, type Tensor, type TensorMatrix, Variable, wrap } from "./runtime";

/** The row of each entry of a batch. */
function entryRows(rowStarts: Int32Array): Int32Array {
  const rows = new Int32Array(rowStarts[rowStarts.length - 1]);
  for (let row = 1; row < rowStarts.length; row++) rows.fill(row - 1, rowStarts[row - 1], rowStarts[row]);
  return rows;
}

/** `TensorOps` in stock TensorFlow.js ops, for any of its backends. */
export class ReferenceTensorOps extends ReferenceDenseOps implements TensorOps {
  private readonly variables: Variable[] = [];

  parameter(rows: number, columns: number, values?: Float32Array): Variable {
    const variable = new Variable(this.runtime, rows, columns, values);
    this.variables.push(variable);
    return variable;
  }

  async read({ tensor }: TensorMatrix): Promise<Float32Array> {
    // The copy outlasts a `tidy` or an update while a GPU is still reading it.
    const tf = activate(this.runtime);
    const held = tf.keep(tf.clone(tensor));
    try {
      return (await held.data<"float32">()).slice();
    } finally {
      held.dispose();
    }
  }

  write(parameter: Variable, values: Float32Array): void {
    parameter.assign(activate(this.runtime).tensor(values.slice(), parameter.tensor.shape));
  }

  async catchUp(): Promise<void> {
    await this.runtime.finishQueue?.();
  }

  tidy(step: () => void): void {
    activate(this.runtime).tidy(step);
  }

  sparseProduct(batch: SparseBatch, table: TensorMatrix): Matrix {
    const tableRows = batch.columns.map((column) => batch.tableRows[column]);
    return this.weightedSums(
      table.tensor,
      tableRows,
      batch.values,
      entryRows(batch.rowStarts),
      batch.rowStarts.length - 1,
    );
  }

  sparseProductGradient(batch: SparseBatch, upstream: TensorMatrix): Matrix {
    return this.weightedSums(
      upstream.tensor,
      entryRows(batch.rowStarts),
      batch.values,
      batch.columns.slice(),
      batch.tableRows.length,
    );
  }

  crossEntropy(
    { tensor: logits, rows, columns }: TensorMatrix,
    classes: Int32Array,
    classWeights: TensorMatrix,
    total: Variable,
  ): Matrix {
    const { tf } = this.runtime;
    const ids = tf.tensor1d(classes.slice(), "int32");
    const weights = tf.gather(tf.reshape(classWeights.tensor, [-1, 1]), ids);
    if (columns === 1)
      return this.sigmoidLoss(logits, tf.cast(tf.expandDims(ids, 1), "float32"), weights, total);
    const { losses, gradient } = this.softmaxLoss(logits, classes);
    total.add(tf.sum(tf.mul(weights, losses)));
    return wrap(tf.mul(gradient(), tf.div(weights, rows)));
  }

  multiLabelCrossEntropy(
    { tensor: logits, rows, columns }: TensorMatrix,
    { starts, labels }: LabelSets,
    labelWeights: TensorMatrix,
    total: Variable,
  ): Matrix {
    const { tf } = this.runtime;
    const present = new Float32Array(rows * columns);
    entryRows(starts).forEach((row, entry) => (present[row * columns + labels[entry]] = 1));
    const truth = tf.tensor2d(present, [rows, columns]);
    return this.sigmoidLoss(
      logits,
      truth,
      tf.add(tf.mul(truth, labelWeights.tensor), tf.sub(1, truth)),
      total,
    );
  }

  optimizer(parameter: Variable, rule: UpdateRule): Optimizer {
    return referenceOptimizer(this.runtime.tf, parameter, rule, (rows, columns) =>
      this.parameter(rows, columns),
    );
  }

  dispose(): void {
    for (const { tensor } of this.variables.splice(0)) tensor.dispose();
  }

  /** Logit z with truth y has loss ln(1 + e^z) − yz, written here so that it cannot overflow. */
  private sigmoidLoss(logits: Tensor, truth: Tensor, weights: Tensor, total: Variable): Matrix {
    const { tf } = this.runtime;
    const softplus = tf.add(tf.relu(logits), tf.log1p(tf.exp(tf.neg(tf.abs(logits)))));
    total.add(tf.sum(tf.mul(weights, tf.sub(softplus, tf.mul(truth, logits)))));
    return wrap(tf.div(tf.mul(weights, tf.sub(tf.sigmoid(logits), truth)), logits.shape[0]));
  }

  /** result[to[i]] = Σ weights[i] × source[from[i]] */
  private weightedSums(
    source: Tensor,
    from: Int32Array,
    weights: Float32Array,
    to: Int32Array,
    count: number,
  ): Matrix {
    const { tf } = this.runtime;
    const terms = tf.mul(tf.gather(source, tf.tensor1d(from, "int32")), column(tf, weights));
    return wrap(sumBySegment(tf, terms, to, count));
  }
}
