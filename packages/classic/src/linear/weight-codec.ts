import { type Arrays, ModelFileError, savedArray, type SavedModel } from "@woodchuck/core";

/** The bits that a saved weight takes. */
export type WeightBits = 8 | 32;

const LEVELS = 127;

/** Levels are spaced by squares, so the many small weights get finer steps than the few large ones. */
const levelOf = (weight: number, largest: number) =>
  LEVELS + Math.sign(weight) * Math.round(LEVELS * Math.sqrt(Math.abs(weight) / largest));
const weightOf = (level: number, largest: number) =>
  Math.sign(level - LEVELS) * largest * ((level - LEVELS) / LEVELS) ** 2;
const largestOf = (weights: Float32Array) =>
  weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0) || 1;

/** The weights as 8 bits can hold them. */
export function quantized(weights: Float32Array): Float32Array {
  const largest = largestOf(weights);
  return weights.map((weight) => weightOf(levelOf(weight, largest), largest));
}

/** Weights as the arrays `name`, `name.present` (a bit for each, if most are zero) and `name.largest` (for 8 bits). */
export function encodeWeights(name: string, weights: Float32Array, bits: WeightBits): Arrays {
  const { values, present } = withoutZeros(weights);
  const arrays = present ? { [`${name}.present`]: present } : {};
  if (bits === 32) return { ...arrays, [name]: values };
  const largest = largestOf(values);
  const levels = new Uint8Array(values.length).map((_, at) => levelOf(values[at], largest));
  return { ...arrays, [name]: levels, [`${name}.largest`]: Float32Array.of(largest) };
}

function withoutZeros(weights: Float32Array): { values: Float32Array; present?: Uint8Array } {
  let count = 0;
  for (let at = 0; at < weights.length; at++) count += Number(weights[at] !== 0);
  if (2 * count > weights.length) return { values: weights };
  const values = new Float32Array(count);
  const present = new Uint8Array(Math.ceil(weights.length / 8));
  for (let at = 0, next = 0; next < count; at++) {
    if (weights[at] === 0) continue;
    values[next++] = weights[at];
    present[at >> 3] |= 1 << (at & 7);
  }
  return { values, present };
}

export function decodeWeights(
  saved: SavedModel,
  name: string,
  length: number,
  bits: WeightBits,
): Float32Array {
  const present =
    saved.arrays[`${name}.present`] &&
    savedArray(saved, `${name}.present`, Uint8Array, Math.ceil(length / 8));
  const stored = present ? undefined : length;
  const values =
    bits === 32 ? savedArray(saved, name, Float32Array, stored) : decodeLevels(saved, name, stored);
  if (!present) return values;
  const weights = new Float32Array(length);
  let next = 0;
  for (let byte = 0; byte < present.length; byte++) {
    for (let rest = present[byte]; rest !== 0; rest &= rest - 1)
      weights[8 * byte + 31 - Math.clz32(rest & -rest)] = values[next++];
  }
  if (next !== values.length) throw new ModelFileError(`the array "${name}" has the wrong size`);
  return weights;
}

function decodeLevels(saved: SavedModel, name: string, length: number | undefined): Float32Array {
  const levels = savedArray(saved, name, Uint8Array, length);
  const [largest] = savedArray(saved, `${name}.largest`, Float32Array, 1);
  const table = new Float32Array(256).map((_, level) => weightOf(level, largest));
  return new Float32Array(levels.length).map((_, at) => table[levels[at]]);
}
