import { LimitError, type SparseMatrix } from "@woodchuck/core";
import { type LinearTask, scoreColumns } from "../linear/learner";
import { signsOf } from "../linear/targets";
import { WeightTable } from "../linear/weight-table";

/** A small bias feature keeps the examples from all pulling on one weight, which slows convergence. */
const BIAS_SHARE = 0.3;
const MAX_DUALS = 2 ** 30;

/**
 * The dual of ½‖w‖² + C Σ max(0, 1 − y w·x)², for each label against the rest (Hsieh et al. 2008).
 * It keeps w = Σ α y x, with an α ≥ 0 for each example and label, and maximises Σ (α − α²/4C) − ½‖w‖².
 */
export class DualProblem {
  readonly cost: number;
  readonly table: WeightTable;
  readonly alphas: Float32Array;
  /** x·x for each example, with the bias feature. */
  private readonly lengths: Float64Array;
  private readonly signs: Int8Array;

  /** `costFor` is given the rows' mean squared length. */
  constructor(
    private readonly task: LinearTask,
    costFor: (meanLength: number) => number,
  ) {
    const { matrix, featureCount, targets } = task;
    const columns = scoreColumns(targets);
    if (matrix.rowCount * columns > MAX_DUALS)
      throw new LimitError(`an SVM takes up to ${MAX_DUALS} examples × labels; train logreg on more`);
    const lengths = squaredLengths(matrix);
    const meanLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
    const biasValue = BIAS_SHARE * Math.sqrt(meanLength);
    this.cost = costFor(meanLength);
    this.lengths = lengths.map((length) => length + biasValue ** 2);
    this.table = new WeightTable(matrix, featureCount, columns, biasValue);
    this.alphas = new Float32Array(matrix.rowCount * columns);
    this.signs = new Int8Array(columns);
  }

  /** Takes the αs of some examples from an earlier solution. */
  restore(examples: Int32Array, alphas: Float32Array): void {
    const { table, signs } = this;
    const columns = signs.length;
    for (let position = 0, from = 0; position < examples.length; position++) {
      const example = examples[position];
      signsOf(this.task.targets, example, signs);
      for (let column = 0; column < columns; column++, from++)
        table.steps[column] = signs[column] * (this.alphas[example * columns + column] = alphas[from]);
      table.load(example);
      table.update();
    }
  }

  /** Makes the best change to each α of one example, and returns what the objective gains. */
  improve(example: number): number {
    const { table, alphas, signs, cost } = this;
    const { targets, labelWeights } = this.task;
    const { scores, steps } = table;
    table.score(example);
    signsOf(targets, example, signs);
    const length = this.lengths[example];
    const exampleWeight = targets.multiLabel ? 1 : labelWeights[targets.labels[example]];
    let gain = 0;
    for (let column = 0, at = example * signs.length; column < signs.length; column++, at++) {
      const y = signs[column];
      const slack = 1 - y * scores[column];
      steps[column] = 0;
      if (slack <= 0 && alphas[at] === 0) continue;
      const diagonal = 0.5 / (cost * (y > 0 && targets.multiLabel ? labelWeights[column] : exampleWeight));
      const gradient = diagonal * alphas[at] - slack;
      const curvature = length + diagonal;
      const change = Math.max(-alphas[at], -gradient / curvature);
      alphas[at] += change;
      steps[column] = change * y;
      gain -= change * (gradient + 0.5 * curvature * change);
    }
    table.update();
    return gain;
  }
}

function squaredLengths({ rowStarts, values, rowCount }: SparseMatrix): Float64Array {
  const lengths = new Float64Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    let sum = 0;
    for (let entry = rowStarts[row], end = rowStarts[row + 1]; entry < end; entry++)
      sum += values[entry] * values[entry];
    lengths[row] = sum;
  }
  return lengths;
}
