import {
  initialWeight,
  type NegativeSampler,
  type SamplingJob,
  type TrainingBlock,
  type VectorTable,
} from "../negative-sampling";
import { activate, type Runtime, sumBySegment, type Tensor, Variable } from "./runtime";
import { type Window, windowsOf } from "./windows";

/** A batch's changes are summed, so a row that it holds much more often than this would overshoot. */
const HITS_PER_BATCH = 16;

const stableBatchSize = (job: SamplingJob) =>
  Math.min(1024, Math.ceil(HITS_PER_BATCH / (job.negatives * job.largestNoiseShare)));

/** Skip-gram with negative sampling (Mikolov et al. 2013) in stock TensorFlow.js ops. */
export class ReferenceNegativeSampler implements NegativeSampler {
  private readonly inputs: Variable;
  private readonly outputs: Variable;

  constructor(
    private readonly runtime: Runtime,
    private readonly job: SamplingJob,
    private readonly batchSize = stableBatchSize(job),
  ) {
    const { wordCount, dim } = job;
    const weights = new Float32Array(2 * wordCount * dim).map((_, index) => initialWeight(job, index));
    this.inputs = new Variable(runtime, wordCount, dim, weights.subarray(0, wordCount * dim));
    this.outputs = new Variable(runtime, wordCount, dim, weights.subarray(wordCount * dim));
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

  /** Ascends ln σ(x · y) for each context's input x and the centre's output y, and ln σ(−x · y) for a negative's. */
  private step(windows: readonly Window[], rate: number): void {
    const { tf } = this.runtime;
    const { dim, window, negatives } = this.job;
    const [count, width, depth] = [windows.length, 2 * window, 1 + negatives];
    // Short windows are padded with word 0. Padding, and a negative that is the centre word, get no weight.
    const contextIds = new Int32Array(count * width);
    const targetIds = new Int32Array(count * depth);
    const rates = new Float32Array(count * width * depth);
    windows.forEach(({ contexts, targets }, index) => {
      contextIds.set(contexts, index * width);
      targetIds.set(targets, index * depth);
      const weights = targets.map((id, target) => (target === 0 || id !== targets[0] ? rate : 0));
      contexts.forEach((_, context) => rates.set(weights, (index * width + context) * depth));
    });

    const x = tf.reshape(tf.gather(this.inputs.tensor, tf.tensor1d(contextIds, "int32")), [
      count,
      width,
      dim,
    ]);
    const y = tf.reshape(tf.gather(this.outputs.tensor, tf.tensor1d(targetIds, "int32")), [
      count,
      depth,
      dim,
    ]);
    const labels = tf.tensor1d(Float32Array.from({ length: depth }, (_, target) => Number(target === 0)));
    const errors = tf.sub(labels, tf.sigmoid(tf.matMul(x, y, false, true)));
    const steps = tf.mul(errors, tf.tensor3d(rates, [count, width, depth]));
    this.addToRows(this.inputs, contextIds, tf.matMul(steps, y));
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
