import { type Activation, type Cell, cells } from "../ops/dense-ops";
import type { Matrix, TensorOps } from "../ops/tensor-ops";

/** Matrices by name. */
export type Matrices = Readonly<Record<string, Matrix>>;

export interface ParameterShape {
  readonly name: string;
  readonly rows: number;
  readonly columns: number;
  /** It starts uniform between this and its negative. A bias has 0, and is spared the L2 penalty. */
  readonly range: number;
}

/** What the layers need for one batch. */
export interface Pass {
  readonly ops: TensorOps;
  readonly parameters: Matrices;
  /** What recurrent layers carry from batch to batch: a row for each stream. */
  readonly memory: Matrices;
  readonly resets: Int32Array;
  /** Only in training. */
  readonly dropout?: { readonly rate: number; nextSeed(): number };
}

/** Takes the gradient of an output, notes those of the parameters, and gives that of the input. */
export type Backward = (upstream: Matrix, gradients: Record<string, Matrix>) => Matrix;

export interface Layer {
  readonly parameters?: readonly ParameterShape[];
  readonly memory?: readonly { readonly name: string; readonly columns: number }[];
  forward(input: Matrix, pass: Pass): { output: Matrix; backward: Backward };
}

/** Layers one after another. */
export function stack(layers: readonly Layer[]): Required<Layer> {
  return {
    parameters: layers.flatMap((layer) => layer.parameters ?? []),
    memory: layers.flatMap((layer) => layer.memory ?? []),
    forward(input, pass) {
      const backwards: Backward[] = [];
      let output = input;
      for (const layer of layers) {
        const result = layer.forward(output, pass);
        backwards.push(result.backward);
        output = result.output;
      }
      return {
        output,
        backward: (upstream, gradients) =>
          backwards.reduceRight((gradient, backward) => backward(gradient, gradients), upstream),
      };
    },
  };
}

/** y = xW + b */
export function linear(name: string, inputs: number, outputs: number): Layer {
  const [weights, bias] = [`${name}.weights`, `${name}.bias`];
  return {
    parameters: [
      // Keeps the variance of what passes through (LeCun et al. 1998).
      { name: weights, rows: inputs, columns: outputs, range: Math.sqrt(3 / inputs) },
      { name: bias, rows: 1, columns: outputs, range: 0 },
    ],
    forward: (input, { ops, parameters }) => ({
      output: ops.product(input, parameters[weights], { bias: parameters[bias] }),
      backward(upstream, gradients) {
        gradients[weights] = ops.product(input, upstream, { transpose: "a" });
        gradients[bias] = ops.columnSums(upstream);
        return ops.product(upstream, parameters[weights], { transpose: "b" });
      },
    }),
  };
}

export function nonlinearity(activation: Activation): Layer {
  return {
    forward(input, { ops }) {
      const output = ops.activate(input, activation);
      return { output, backward: (upstream) => ops.activateGradient(output, upstream, activation) };
    },
  };
}

export const dropout: Layer = {
  forward(input, { ops, dropout: settings }) {
    if (!settings?.rate) return { output: input, backward: (upstream) => upstream };
    const mask = { rate: settings.rate, seed: settings.nextSeed(), period: input.rows };
    return { output: ops.dropout(input, mask), backward: (upstream) => ops.dropout(upstream, mask) };
  },
};

/** Joins every `count` rows into one. */
export function concatenation(count: number): Layer {
  return {
    forward: (input, { ops }) => ({
      output: ops.reshape(input, count * input.columns),
      backward: (upstream) => ops.reshape(upstream, input.columns),
    }),
  };
}

/** The input of all steps is projected in one product, which leaves only hW to the loop over time. */
export function recurrent(
  name: string,
  inputs: number,
  { cell, activation, units }: { cell: Cell; activation: Activation; units: number },
): Layer {
  const { gates, states } = cells[cell];
  const weights = `${name}.weights`;
  const memory = ["h", "c"].slice(0, states).map((part) => ({ name: `${name}.${part}`, columns: units }));
  const overTime: Layer = {
    parameters: [{ name: weights, rows: units, columns: gates * units, range: Math.sqrt(1 / units) }],
    memory,
    forward(projected, pass) {
      const state = memory.map((part) => pass.memory[part.name]);
      const layer = { cell, activation, weights: pass.parameters[weights], state };
      const steps = pass.ops.recurrent(layer, projected, pass.resets);
      return {
        output: steps.outputs,
        backward(upstream, gradients) {
          const found = steps.gradients(upstream);
          gradients[weights] = found.weights;
          return found.projected;
        },
      };
    },
  };
  return stack([linear(`${name}.input`, inputs, gates * units), overTime]);
}
