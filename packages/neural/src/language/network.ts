import { type Arrays, savedArray } from "@woodchuck/core";
import type { OutputLayer } from "../ops/dense-ops";
import type { Matrix, SparseBatch, TensorOps } from "../ops/tensor-ops";
import { type Architecture, EMBEDDINGS, OUTPUT_BIAS } from "./architecture";
import type { Batch } from "./batch";
import type { Backward, Matrices, Pass } from "./layers";
import { RowNumbering, selection } from "./row-numbering";

/** An architecture with its weights, in a backend's memory. */
export class Network {
  readonly parameters: Matrices;
  readonly outputLayer: OutputLayer;
  private readonly numbering: RowNumbering;

  constructor(
    readonly ops: TensorOps,
    readonly architecture: Architecture,
    weights: Arrays,
  ) {
    this.parameters = Object.fromEntries(
      architecture.parameters.map(({ name, rows, columns }) => [
        name,
        ops.parameter(rows, columns, savedArray({ arrays: weights }, name, Float32Array, rows * columns)),
      ]),
    );
    this.outputLayer = {
      table: this.parameters[architecture.outputTable],
      bias: this.parameters[OUTPUT_BIAS],
    };
    this.numbering = new RowNumbering(this.outputLayer.table.rows);
  }

  /** Zeros for the recurrent layers to start from. They last as long as the weights. */
  createMemory(streams: number): Matrices {
    const { memory } = this.architecture.hidden;
    return Object.fromEntries(
      memory.map(({ name, columns }) => [name, this.ops.parameter(streams, columns)]),
    );
  }

  /** Selects the embeddings of `ids`, and no others. */
  lookUp(ids: Int32Array): SparseBatch {
    this.numbering.clear();
    return selection(this.numbering.addAll(ids), this.numbering.tableRows());
  }

  /** What the output layer reads. `backward` ends with the gradient of the rows `inputs.tableRows`. */
  forward(
    inputs: SparseBatch,
    pass: Pick<Pass, "memory" | "resets" | "dropout">,
  ): { output: Matrix; backward: Backward } {
    const { ops, parameters } = this;
    const embedded = ops.sparseProduct(inputs, parameters[EMBEDDINGS]);
    const { output, backward } = this.architecture.hidden.forward(embedded, { ...pass, ops, parameters });
    return {
      output,
      backward: (upstream, gradients) => ops.sparseProductGradient(inputs, backward(upstream, gradients)),
    };
  }

  /** The natural logarithm of each target's probability, under the full softmax. */
  logProbabilities({ inputs, resets, targets }: Batch, memory: Matrices): Matrix {
    const { output } = this.forward(this.lookUp(inputs), { memory, resets });
    return this.ops.logProbabilities(output, this.outputLayer, targets);
  }
}

export async function readAll(ops: TensorOps, matrices: Matrices): Promise<Record<string, Float32Array>> {
  const read = async ([name, matrix]: [string, Matrix]) => [name, await ops.read(matrix)] as const;
  return Object.fromEntries(await Promise.all(Object.entries(matrices).map(read)));
}

export function writeAll(ops: TensorOps, matrices: Matrices, arrays: Arrays): void {
  for (const [name, matrix] of Object.entries(matrices))
    ops.write(matrix, savedArray({ arrays }, name, Float32Array, matrix.rows * matrix.columns));
}
