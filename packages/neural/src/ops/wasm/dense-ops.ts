import {
  type Activation,
  activations,
  type DenseOps,
  type Dropout,
  type OutputLayer,
  type RecurrentLayer,
  type RecurrentPass,
} from "../dense-ops";
import type { Matrix } from "../tensor-ops";
import { logProbabilities, outputLoss } from "./output-layer";
import { multiplyInto } from "./product";
import { addColumnSums, reshape } from "./rearrange";
import { recurrent } from "./recurrent";
import type { RangeKernel } from "./tensor-kernels";
import type { WasmMatrix, Workspace } from "./workspace";

/** `DenseOps` on the SIMD kernels in `assembly/tensor`. */
export class WasmDenseOps implements DenseOps {
  protected constructor(protected readonly space: Workspace) {}

  product(a: Matrix, b: Matrix, { transpose, bias }: Parameters<DenseOps["product"]>[2] = {}): Matrix {
    const result = this.space.blank(
      transpose === "a" ? a.columns : a.rows,
      transpose === "b" ? b.rows : b.columns,
    );
    const start = bias as WasmMatrix | undefined;
    return multiplyInto(this.space, result, a as WasmMatrix, b as WasmMatrix, { transpose, start });
  }

  columnSums(matrix: Matrix): Matrix {
    return addColumnSums(this.space, this.space.zeros(1, matrix.columns), matrix as WasmMatrix);
  }

  add(a: Matrix, b: Matrix): Matrix {
    return this.map("add", [a, b], [(a as WasmMatrix).rowBytes]);
  }

  reshape(matrix: Matrix, columns: number): Matrix {
    return reshape(this.space, matrix as WasmMatrix, columns);
  }

  activate(matrix: Matrix, activation: Activation): Matrix {
    return this.map("activate", [matrix], [matrix.columns, activations.indexOf(activation)]);
  }

  activateGradient(result: Matrix, upstream: Matrix, activation: Activation): Matrix {
    const { rowBytes } = result as WasmMatrix;
    return this.map("activateGradient", [result, upstream], [rowBytes, activations.indexOf(activation)]);
  }

  dropout(matrix: Matrix, { rate, seed, period }: Dropout): Matrix {
    const threshold = Math.floor(rate * 2 ** 32);
    return this.map("dropout", [matrix], [matrix.columns, period, seed, threshold, 1 / (1 - rate)]);
  }

  recurrent(layer: RecurrentLayer, projected: Matrix, resets: Int32Array): RecurrentPass {
    return recurrent(this.space, layer, projected as WasmMatrix, resets);
  }

  outputLoss(...[hidden, ...rest]: Parameters<DenseOps["outputLoss"]>): ReturnType<DenseOps["outputLoss"]> {
    return outputLoss(this.space, hidden as WasmMatrix, ...rest);
  }

  logProbabilities(hidden: Matrix, layer: OutputLayer, targets: Int32Array): Matrix {
    return logProbabilities(this.space, hidden as WasmMatrix, layer, targets);
  }

  clip(gradients: readonly Matrix[], maxNorm: number): Matrix[] {
    const { space } = this;
    const matrices = gradients as readonly WasmMatrix[];
    let squares = 0;
    for (const matrix of matrices) {
      squares += space.scoped(() => {
        const lengths = space.arena.allocate(8 * matrix.rows);
        space.overRows("squaredLengths", matrix, [lengths, matrix.address, matrix.rowBytes]);
        return space.kernels.sumDoubles(lengths, matrix.rows);
      });
    }
    const factor = maxNorm / Math.sqrt(squares);
    if (factor < 1) {
      for (const matrix of matrices)
        space.overRows("scale", matrix, [matrix.address, matrix.rowBytes, factor]);
    }
    return [...gradients];
  }

  /** Runs a kernel that fills a matrix of its operands' shape. */
  private map(kernel: RangeKernel, operands: readonly Matrix[], args: readonly number[]): Matrix {
    const result = this.space.blank(operands[0].rows, operands[0].columns);
    const addresses = operands.map((operand) => (operand as WasmMatrix).address);
    this.space.overRows(kernel, result, [result.address, ...addresses, ...args]);
    return result;
  }
}
