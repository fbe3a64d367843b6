import { tensorKernels } from "../../generated/kernels";
import type { LabelSets, Matrix, Optimizer, SparseBatch, TensorOps, UpdateRule } from "../tensor-ops";
import { Arena, kernelBytes, roundUp, VECTOR_BYTES } from "./memory";

type KernelName =
  | "sparseProduct"
  | "sparseProductGradient"
  | "sigmoidCrossEntropy"
  | "softmaxCrossEntropy"
  | "multiLabelCrossEntropy"
  | "configureOptimizer"
  | "optimizerStep";
type Kernels = Record<KernelName, (...args: number[]) => number>;

interface WasmMatrix extends Matrix {
  readonly address: number;
  readonly rowBytes: number;
}

/** Compiled once, so that later models start on code that the engine has already optimised. */
let compiled: Promise<WebAssembly.Module> | undefined;

/** `TensorOps` on the SIMD kernels in `assembly/tensor`. Parameters change in place. */
export class WasmTensorOps implements TensorOps {
  /** The batch that this step last copied in, which its gradient needs again. */
  private uploaded?: { batch: SparseBatch; args: number[] };

  private constructor(
    private readonly kernels: Kernels,
    private readonly arena: Arena,
  ) {}

  static async create(): Promise<WasmTensorOps> {
    const memory = new WebAssembly.Memory({ initial: 16 });
    compiled ??= WebAssembly.compile(kernelBytes(tensorKernels));
    const instance = await WebAssembly.instantiate(await compiled, {
      env: { memory },
      "cross-entropy": { log: Math.log },
    });
    return new WasmTensorOps(
      instance.exports as Kernels,
      new Arena(memory, "lower `maxFeatures` or `batchSize`"),
    );
  }

  parameter(rows: number, columns: number, values?: Float32Array): WasmMatrix {
    const matrix = this.zeros(rows, columns);
    if (values)
      this.arena.fillRows(
        matrix.address,
        values.length / columns,
        columns,
        matrix.rowBytes,
        (index) => values[index],
      );
    return matrix;
  }

  read({ address, rows, columns, rowBytes }: WasmMatrix): Promise<Float32Array> {
    return Promise.resolve(this.arena.downloadRows(address, rows, columns, rowBytes));
  }

  tidy(step: () => void): void {
    const { top } = this.arena;
    step();
    this.arena.top = top;
    this.uploaded = undefined;
  }

  sparseProduct(batch: SparseBatch, table: WasmMatrix): Matrix {
    const product = this.zeros(batch.rowStarts.length - 1, table.columns);
    this.kernels.sparseProduct(
      ...this.upload(batch),
      this.arena.upload(batch.tableRows),
      batch.tableRows.length,
      table.address,
      product.address,
      table.rowBytes,
    );
    return product;
  }

  sparseProductGradient(batch: SparseBatch, upstream: WasmMatrix): Matrix {
    const gradient = this.zeros(batch.tableRows.length, upstream.columns);
    this.kernels.sparseProductGradient(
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
    const gradient = this.zeros(rows, columns);
    const kernel = columns === 1 ? this.kernels.sigmoidCrossEntropy : this.kernels.softmaxCrossEntropy;
    const loss = kernel(
      rows,
      address,
      this.arena.upload(classes),
      classWeights.address,
      gradient.address,
      columns,
      rowBytes,
    );
    this.arena.floats(total.address, 1)[0] += loss;
    return gradient;
  }

  multiLabelCrossEntropy(
    { address, rows, columns, rowBytes }: WasmMatrix,
    { starts, labels }: LabelSets,
    labelWeights: WasmMatrix,
    total: WasmMatrix,
  ): Matrix {
    const gradient = this.zeros(rows, columns);
    const truth = [this.arena.upload(starts), this.arena.upload(labels), labelWeights.address];
    const loss = this.kernels.multiLabelCrossEntropy(
      rows,
      address,
      ...truth,
      gradient.address,
      columns,
      rowBytes,
    );
    this.arena.floats(total.address, 1)[0] += loss;
    return gradient;
  }

  optimizer(
    { address, rows, columns, rowBytes }: WasmMatrix,
    { mean, square, l1, l2 }: UpdateRule,
  ): Optimizer {
    const { kernels, arena } = this;
    const perWeight = (used: unknown) => (used ? this.zeros(rows, columns).address : 0);
    const squares = square?.perRow ? [0, this.zeros(1, rows).address] : [perWeight(square), 0];
    const states = [perWeight(mean), ...squares, perWeight(l1), perWeight(l1)];
    const constants = [mean?.decay, mean?.gain, square?.decay, square?.gain, square?.epsilon].map(
      (value) => value ?? 0,
    );
    const configuration = [...states, ...constants];
    return (tableRows, gradient, shares, rate) => {
      kernels.configureOptimizer(...configuration);
      const update = [arena.upload(tableRows), arena.upload(shares), (gradient as WasmMatrix).address];
      const scratch = arena.allocate(4 * tableRows.length);
      kernels.optimizerStep(tableRows.length, ...update, scratch, address, rowBytes, rate, l2, l1);
    };
  }

  dispose(): void {
    this.arena.clear();
    this.uploaded = undefined;
  }

  private zeros(rows: number, columns: number): WasmMatrix {
    const rowBytes = roundUp(4 * columns, VECTOR_BYTES);
    const address = this.arena.allocate(rows * rowBytes);
    this.arena.floats(address, (rows * rowBytes) / 4).fill(0);
    return { rows, columns, address, rowBytes };
  }

  private upload(batch: SparseBatch): number[] {
    if (this.uploaded?.batch !== batch) {
      const addresses = [batch.rowStarts, batch.columns, batch.values].map((array) =>
        this.arena.upload(array),
      );
      this.uploaded = { batch, args: [batch.rowStarts.length - 1, ...addresses] };
    }
    return this.uploaded.args;
  }
}
