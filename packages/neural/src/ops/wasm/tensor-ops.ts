import type { LabelSets, Matrix, Optimizer, SparseBatch, TensorOps, UpdateRule } from "../tensor-ops";
import { WasmDenseOps } from "./dense-ops";
import { createOptimizer } from "./optimizer";
import { type StartWorker, type WasmMatrix, Workspace } from "./workspace";

/** `TensorOps` on the SIMD kernels in `assembly/tensor`. Parameters change in place. */
export class WasmTensorOps extends WasmDenseOps implements TensorOps {
  /** The batch that this step last copied in, which its gradient needs again. */
  private uploaded?: { batch: SparseBatch; args: number[] };

  /** Results are the same, bit for bit, for any number of threads. Without `startWorker` there is one. */
  static async create(threads = 1, startWorker?: StartWorker): Promise<WasmTensorOps> {
    if (threads <= 1 || !startWorker) return WasmTensorOps.createSync();
    const space = new Workspace(true);
    await space.hire(threads, startWorker);
    return new WasmTensorOps(space);
  }

  /** Runs everything on the calling thread. */
  static createSync(): WasmTensorOps {
    return new WasmTensorOps(new Workspace(false));
  }

  parameter(rows: number, columns: number, values?: Float32Array): Matrix {
    const matrix = this.space.zeros(rows, columns);
    this.space.keep();
    if (values) this.write(matrix, values);
    return matrix;
  }

  read(matrix: Matrix): Promise<Float32Array> {
    return Promise.resolve(this.readSync(matrix));
  }

  readSync(matrix: Matrix): Float32Array {
    const { address, rows, columns, rowBytes } = matrix as WasmMatrix;
    return this.space.arena.downloadRows(address, rows, columns, rowBytes);
  }

  write(parameter: Matrix, values: Float32Array): void {
    const { address, columns, rowBytes } = parameter as WasmMatrix;
    const { arena } = this.space;
    if (rowBytes === 4 * columns) arena.floats(address, values.length).set(values);
    else arena.fillRows(address, values.length / columns, columns, rowBytes, (index) => values[index]);
  }

  catchUp(): Promise<void> {
    return Promise.resolve();
  }

  tidy(step: () => void): void {
    try {
      this.space.scoped(step);
    } finally {
      this.uploaded = undefined;
    }
  }

  sparseProduct(batch: SparseBatch, parameter: Matrix): Matrix {
    const table = parameter as WasmMatrix;
    const product = this.space.blank(batch.rowStarts.length - 1, table.columns);
    this.space.kernels.sparseProduct(
      ...this.upload(batch),
      this.space.arena.upload(batch.tableRows),
      batch.tableRows.length,
      table.address,
      product.address,
      table.rowBytes,
    );
    return product;
  }

  sparseProductGradient(batch: SparseBatch, upstream: WasmMatrix): Matrix {
    const gradient = this.space.zeros(batch.tableRows.length, upstream.columns);
    this.space.kernels.sparseProductGradient(
      ...this.upload(batch),
      upstream.address,
      gradient.address,
      upstream.rowBytes,
    );
    return gradient;
  }

  crossEntropy(
    { address, rows, columns, rowBytes }: WasmMatrix,
    classes: Int32Array,
    classWeights: WasmMatrix,
    total: WasmMatrix,
  ): Matrix {
    const gradient = this.space.zeros(rows, columns);
    const kernel =
      columns === 1 ? this.space.kernels.sigmoidCrossEntropy : this.space.kernels.softmaxCrossEntropy;
    const loss = kernel(
      rows,
      address,
      this.space.arena.upload(classes),
      classWeights.address,
      gradient.address,
      columns,
      rowBytes,
    );
    this.space.addToTotal(total, loss);
    return gradient;
  }

  multiLabelCrossEntropy(
    { address, rows, columns, rowBytes }: WasmMatrix,
    { starts, labels }: LabelSets,
    labelWeights: WasmMatrix,
    total: WasmMatrix,
  ): Matrix {
    const gradient = this.space.zeros(rows, columns);
    const truth = [this.space.arena.upload(starts), this.space.arena.upload(labels), labelWeights.address];
    const loss = this.space.kernels.multiLabelCrossEntropy(
      rows,
      address,
      ...truth,
      gradient.address,
      columns,
      rowBytes,
    );
    this.space.addToTotal(total, loss);
    return gradient;
  }

  optimizer(parameter: Matrix, rule: UpdateRule): Optimizer {
    return createOptimizer(this.space, parameter as WasmMatrix, rule);
  }

  dispose(): void {
    this.space.dispose();
    this.uploaded = undefined;
  }

  private upload(batch: SparseBatch): number[] {
    if (this.uploaded?.batch !== batch) {
      const addresses = [batch.rowStarts, batch.columns, batch.values].map((array) =>
        this.space.arena.upload(array),
      );
      this.uploaded = { batch, args: [batch.rowStarts.length - 1, ...addresses] };
    }
    return this.uploaded.args;
  }
}
