import {
  inputRowsOf,
  type NegativeSampler,
  type SamplingJob,
  startOf,
  type TrainingBlock,
  type VectorTable,
} from "../negative-sampling";
import { activate, type Runtime, sumBySegment, type Tensor, Variable } from "./runtime";
import { type Window, windowsOf } from "./windows";

/** A batch's changes are summed, so a row that it holds much more often than this would overshoot. */
const HITS_PER_BATCH = 16;

const stableBatchSize = (job: SamplingJob) =>
  Math.min(1024, Math.ceil(HITS_PER_BATCH / (job.negatives * job.largestNoiseShare)));

function partsOf(word: number, { parts }: SamplingJob): { row: number; share: number }[] {
  if (!parts) return [{ row: word, share: 1 }];
  const [start, end] = parts.starts.subarray(word, word + 2);
  return Array.from(parts.rows.subarray(start, end), (row, at) => ({ row, share: parts.shares[start + at] }));
}

/** Skip-gram and CBOW with negative sampling (Mikolov et al. 2013; n-grams: Bojanowski et al. 2017) in stock TensorFlow.js ops. */
export class ReferenceNegativeSampler implements NegativeSampler {
  private readonly inputs: Variable;
  private readonly outputs: Variable;

  constructor(
    private readonly runtime: Runtime,
    private readonly job: SamplingJob,
    private readonly batchSize = stableBatchSize(job),
  ) {
    const variable = (table: VectorTable, rows: number) => {
      const weightAt = startOf(job, table);
      const weights = new Float32Array(rows * job.dim).map((_, index) => weightAt(index));
      return new Variable(runtime, rows, job.dim, weights);
    };
    this.inputs = variable("inputs", inputRowsOf(job));
    this.outputs = variable("outputs", job.wordCount);
  }

  async train(
    blocks: Iterable<TrainingBlock>,
    onTrained: (blockCount: number) => Promise<void>,
  ): Promise<void> {
    for (const block of blocks) {
      const windows = [...windowsOf(block, this.job)];
      for (let first = 0; first < windows.length; first += this.batchSize) {
        activate(this.runtime).tidy(() =>
          this.step(windows.slice(first, first + this.batchSize), block.rate),
        );
        await onTrained(0);
      }
      await onTrained(1);
    }
  }

  async read(table: VectorTable): Promise<Float32Array> {
    return (await this[table].tensor.data<"float32">()).slice();
  }

  dispose(): Promise<void> {
    this.runtime.tf.dispose([this.inputs.tensor, this.outputs.tensor]);
    return Promise.resolve();
  }

  /** Ascends ln σ(x · y) for each predictor x and the centre's output y, and ln σ(−x · y) for a negative's. */
  private step(windows: readonly Window[], rate: number): void {
    const { tf } = this.runtime;
    const { architecture, dim, window, negatives } = this.job;
    const [count, width, depth] = [windows.length, architecture === "cbow" ? 1 : 2 * window, 1 + negatives];
    // A predictor is a weighted mean of input rows. Those that pad a short window are zero.
    const terms: { row: number; share: number; predictor: number }[] = [];
    const targetIds = new Int32Array(count * depth);
    const rates = new Float32Array(count * width * depth);
    windows.forEach(({ contexts, targets }, index) => {
      targetIds.set(targets, index * depth);
      const weights = targets.map((id, target) => (target === 0 || id !== targets[0] ? rate : 0));
      (architecture === "cbow" ? [contexts] : contexts.map((word) => [word])).forEach((bag, place) => {
        const predictor = index * width + place;
        rates.set(weights, predictor * depth);
        for (const { row, share } of bag.flatMap((word) => partsOf(word, this.job)))
          terms.push({ row, share: share / bag.length, predictor });
      });
    });
    const rows = Int32Array.from(terms, ({ row }) => row);
    const predictors = Int32Array.from(terms, ({ predictor }) => predictor);
    const shares = tf.tensor2d(
      Float32Array.from(terms, ({ share }) => share),
      [terms.length, 1],
    );
    const gather = (table: Tensor, ids: Int32Array) => tf.gather(table, tf.tensor1d(ids, "int32"));

    const means = sumBySegment(
      tf,
      tf.mul(gather(this.inputs.tensor, rows), shares),
      predictors,
      count * width,
    );
    const x = tf.reshape(means, [count, width, dim]);
    const y = tf.reshape(gather(this.outputs.tensor, targetIds), [count, depth, dim]);
    const labels = tf.tensor1d(Float32Array.from({ length: depth }, (_, target) => Number(target === 0)));
    const errors = tf.sub(labels, tf.sigmoid(tf.matMul(x, y, false, true)));
    const steps = tf.mul(errors, tf.tensor3d(rates, [count, width, depth]));
    // As in word2vec and fastText, each row takes its predictor's whole change, so the mean moves by that much.
    this.addToRows(this.inputs, rows, gather(tf.reshape(tf.matMul(steps, y), [-1, dim]), predictors));
    this.addToRows(this.outputs, targetIds, tf.matMul(steps, x, true, false));
  }

  private addToRows(table: Variable, ids: Int32Array, changes: Tensor): void {
    const { tf } = this.runtime;
    const rows = Int32Array.from(new Set(ids));
    const positions = new Map(Array.from(rows, (id, position) => [id, position]));
    const segments = ids.map((id) => positions.get(id) ?? 0);
    const summed = sumBySegment(tf, tf.reshape(changes, [ids.length, this.job.dim]), segments, rows.length);
    table.updateRows(tf.tensor1d(rows, "int32"), (values) => tf.add(values, summed));
  }
}
