import { initialWeight } from "../ops/negative-sampling";
import { activate, column, type Runtime, type Tensor, Variable } from "../ops/reference/runtime";
import { FIRST_SQUARES, type GloveFitter, type GloveJob, type GloveTables, PAIR_LENGTH } from "./fitter";

/**
 * GloVe (Pennington et al. 2014) in stock TensorFlow.js ops. It descends ½ f(x) (w · c + b + b′ − ln x)²
 * by AdaGrad, with one sum of squared gradients for each row: that of its bias.
 */
export class ReferenceGloveFitter implements GloveFitter {
  private readonly vectors: Variable;
  private readonly biases: Variable;
  private readonly squares: Variable;

  constructor(
    private readonly runtime: Runtime,
    private readonly job: GloveJob,
  ) {
    const rows = job.wordCount + job.contextCount;
    const weights = new Float32Array(rows * job.dim).map((_, index) => initialWeight(job, index));
    this.vectors = new Variable(runtime, rows, job.dim, weights);
    this.biases = new Variable(runtime, rows, 1);
    this.squares = new Variable(runtime, rows, 1, new Float32Array(rows).fill(FIRST_SQUARES));
  }

  async train(
    blocks: Iterable<Int32Array>,
    rate: number,
    onTrained: (pairs: number, loss: number) => Promise<void>,
  ): Promise<void> {
    for (const block of blocks) {
      for (const batch of batchesOf(block, this.job)) {
        const loss = activate(this.runtime).tidy(() => this.step(batch, rate));
        const [value] = await loss.data().finally(() => loss.dispose());
        await onTrained(batch.words.length, value);
      }
    }
  }

  async read(): Promise<GloveTables> {
    const copy = async ({ tensor }: Variable) => (await tensor.data<"float32">()).slice();
    return { vectors: await copy(this.vectors), biases: await copy(this.biases) };
  }

  dispose(): Promise<void> {
    this.runtime.tf.dispose([this.vectors.tensor, this.biases.tensor, this.squares.tensor]);
    return Promise.resolve();
  }

  /** Returns the loss before the step. */
  private step({ words, contexts, logCounts }: Batch, rate: number): Tensor {
    const { tf } = this.runtime;
    const { xMax, alpha } = this.job;
    const rows = tf.tensor1d([...words, ...contexts], "int32");
    const [w, c] = tf.split(tf.gather(this.vectors.tensor, rows), 2);
    const [wordBias, contextBias] = tf.split(tf.gather(this.biases.tensor, rows), 2);
    const logX = column(tf, Float32Array.from(logCounts));

    const weight = tf.exp(tf.mul(alpha, tf.minimum(0, tf.sub(logX, Math.log(xMax)))));
    const error = tf.sub(tf.add(tf.sum(tf.mul(w, c), 1, true), tf.add(wordBias, contextBias)), logX);
    const gradient = tf.tile(tf.mul(weight, error), [2, 1]);
    const squares = this.squares.updateRows(rows, (sums) => tf.add(sums, tf.square(gradient)));
    const step = tf.mul(-rate, tf.div(gradient, tf.sqrt(squares)));
    this.biases.updateRows(rows, (biases) => tf.add(biases, step));
    this.vectors.updateRows(rows, (vectors) => tf.add(vectors, tf.mul(step, tf.concat([c, w]))));
    return tf.mul(0.5, tf.sum(tf.mul(weight, tf.square(error))));
  }
}

/** Pairs, as rows of the tables. */
interface Batch {
  readonly words: number[];
  readonly contexts: number[];
  readonly logCounts: number[];
}

/** Puts each pair in the first batch after those that hold its rows, so batches equal steps taken one by one. */
function batchesOf(block: Int32Array, { wordCount, contextCount }: GloveJob): Batch[] {
  const floats = new Float32Array(block.buffer, block.byteOffset, block.length);
  const firstFree = new Int32Array(wordCount + contextCount);
  const batches: Batch[] = [];
  for (let at = 0; at < block.length; at += PAIR_LENGTH) {
    const [word, context] = [block[at], wordCount + block[at + 1]];
    const index = Math.max(firstFree[word], firstFree[context]);
    firstFree[word] = firstFree[context] = index + 1;
    const batch = (batches[index] ??= { words: [], contexts: [], logCounts: [] });
    batch.words.push(word);
    batch.contexts.push(context);
    batch.logCounts.push(floats[at + 2]);
  }
  return batches;
}
