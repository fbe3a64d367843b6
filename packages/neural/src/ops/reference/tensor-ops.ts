import type { Matrix, Optimizer, SparseBatch, TensorOps, UpdateRule } from "../tensor-ops";
import { referenceOptimizer } from "./optimizer";
import { activate, type Runtime, sumBySegment, type Tensor, Variable } from "./runtime";

interface TensorMatrix extends Matrix {
  readonly tensor: Tensor;
}

const wrap = (tensor: Tensor): TensorMatrix => ({
  tensor,
  rows: tensor.shape[0],
  columns: tensor.shape[1] ?? 1,
});

/** The row of each entry of a batch. */
function entryRows({ rowStarts, values }: SparseBatch): Int32Array {
  const rows = new Int32Array(values.length);
  for (let row = 1; row < rowStarts.length; row++) rows.fill(row - 1, rowStarts[row - 1], rowStarts[row]);
  return rows;
}

/** `TensorOps` in stock TensorFlow.js ops, for any of its backends. */
export class ReferenceTensorOps implements TensorOps {
  private readonly variables: Variable[] = [];

  constructor(private readonly runtime: Runtime) {}

  parameter(rows: number, columns: number, values?: Float32Array): Variable {
    const variable = new Variable(this.runtime, rows, columns, values);
    this.variables.push(variable);
    return variable;
  }

  async read({ tensor }: TensorMatrix): Promise<Float32Array> {
    return (await tensor.data<"float32">()).slice();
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
      entryRows(batch),
      batch.rowStarts.length - 1,
    );
  }

  sparseProductGradient(batch: SparseBatch, upstream: TensorMatrix): Matrix {
    return this.weightedSums(
      upstream.tensor,
      entryRows(batch),
      batch.values,
      batch.columns.slice(),
      batch.tableRows.length,
    );
  }

  crossEntropy(
    { tensor: logits, rows, columns }: TensorMatrix,
    classes: Int32Array,
    total: Variable,
  ): Matrix {
    const { tf } = this.runtime;
    const ids = tf.tensor1d(classes.slice(), "int32");
    const binary = columns === 1;
    const truth = tf.cast(binary ? tf.expandDims(ids, 1) : tf.oneHot(ids, columns), "float32");
    // ln(1 + e^z) or ln Σ e^z, written so that neither overflows.
    const normaliser = binary
      ? tf.add(tf.relu(logits), tf.log1p(tf.exp(tf.neg(tf.abs(logits)))))
      : tf.logSumExp(logits, 1);
    total.assign(tf.add(total.tensor, tf.sub(tf.sum(normaliser), tf.sum(tf.mul(truth, logits)))));
    return wrap(tf.div(tf.sub(binary ? tf.sigmoid(logits) : tf.softmax(logits), truth), rows));
  }

  optimizer(parameter: Variable, rule: UpdateRule): Optimizer {
    const update = referenceOptimizer(this.runtime.tf, parameter, rule, () =>
      this.parameter(parameter.rows, parameter.columns),
    );
    return (tableRows, gradient, shares, rate) =>
      update(tableRows, (gradient as TensorMatrix).tensor, shares, rate);
  }

  dispose(): void {
    for (const { tensor } of this.variables.splice(0)) tensor.dispose();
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
    const terms = tf.mul(
      tf.gather(source, tf.tensor1d(from, "int32")),
      tf.tensor2d(weights.slice(), [weights.length, 1]),
    );
    return wrap(sumBySegment(tf, terms, to, count));
  }
}
