import { type Arrays, savedArray, type SavedModel } from "@woodchuck/core";
import * as v from "valibot";

/** Each activation, and its slope as a function of its result. */
const activations = {
  tanh: { value: Math.tanh, slope: (y: number) => 1 - y * y },
  sigmoid: { value: (x: number) => 1 / (1 + Math.exp(-x)), slope: (y: number) => y * (1 - y) },
  hardtanh: {
    value: (x: number) => Math.max(-1, Math.min(1, x)),
    slope: (y: number) => Number(Math.abs(y) < 1),
  },
  relu: { value: (x: number) => Math.max(0, x), slope: (y: number) => Number(y > 0) },
};

export interface Layer {
  /** A row for each input, with a number for each of `bias`. */
  readonly weights: Float32Array;
  readonly bias: Float32Array | Float64Array;
}

/** Layers that turn a pooled embedding into scores. All but the last are followed by the activation. */
export interface Head {
  readonly activation: keyof typeof activations;
  readonly layers: readonly Layer[];
}

/** The input of each layer, and then the scores. */
export function throughHead({ activation, layers }: Head, pooled: Float64Array): Float64Array[] {
  const values = [pooled];
  layers.forEach((layer, index) => {
    const sums = affine(values[index], layer);
    values.push(index < layers.length - 1 ? sums.map(activations[activation].value) : sums);
  });
  return values;
}

function affine(input: Float64Array, { weights, bias }: Layer): Float64Array {
  const { length } = bias;
  const sums = new Float64Array(bias);
  for (let row = 0; row < input.length; row++) {
    const value = input[row];
    if (value === 0) continue;
    for (let column = 0, at = row * length; column < length; column++) sums[column] += value * weights[at++];
  }
  return sums;
}

/** The gradient of `contrast` · scores at a pooled embedding. */
export function headGradient(head: Head, pooled: Float64Array, contrast: Float64Array): Float64Array {
  const inputs = throughHead(head, pooled);
  const { slope } = activations[head.activation];
  return head.layers.reduceRight(
    (upstream, { weights }, index) =>
      inputs[index].map((input, row) => {
        const sum = upstream.reduce(
          (total, share, column) => total + share * weights[row * upstream.length + column],
          0,
        );
        return index > 0 ? sum * slope(input) : sum;
      }),
    contrast,
  );
}

export const headSchema = v.object({
  activation: v.picklist(Object.keys(activations) as Head["activation"][]),
  widths: v.pipe(v.array(v.number()), v.nonEmpty()),
});

type HeadSettings = v.InferOutput<typeof headSchema>;

export const headSettings = ({ activation, layers }: Head): HeadSettings => ({
  activation,
  widths: layers.map(({ bias }) => bias.length),
});

/** A head is small beside its embeddings, so it always keeps 32 bits. */
export const headArrays = (name: string, { layers }: Head): Arrays =>
  Object.fromEntries(
    layers.flatMap(({ weights, bias }, index): [string, Float32Array | Float64Array][] => [
      [`${name}.layer${index}.weights`, weights],
      [`${name}.layer${index}.bias`, Float64Array.from(bias)],
    ]),
  );

export function headFromSaved(
  saved: SavedModel,
  name: string,
  { activation, widths }: HeadSettings,
  dim: number,
): Head {
  const layers = widths.map((width, index) => ({
    weights: savedArray(
      saved,
      `${name}.layer${index}.weights`,
      Float32Array,
      (widths[index - 1] ?? dim) * width,
    ),
    bias: savedArray(saved, `${name}.layer${index}.bias`, Float64Array, width),
  }));
  return { activation, layers };
}
