import { ModelFileError } from "../errors";
import type { Provenance } from "../models";

export type NumberArray = Uint8Array | Int32Array | Float32Array | Float64Array;
export type Arrays = Readonly<Record<string, NumberArray>>;

/** A model as plain data: what its file holds. */
export interface SavedModel {
  /** Names the layout of `settings` and `arrays`, and so the loader. Several kinds may share one. */
  readonly structure: string;
  readonly provenance: Provenance;
  /** Small values that the model needs to run: its labels, its preprocessing. */
  readonly settings: Readonly<Record<string, unknown>>;
  readonly arrays: Arrays;
}

/** An array that is made as it is read, and so need not fit in memory. */
export interface StreamedArray {
  readonly type: Int32ArrayConstructor | Float32ArrayConstructor;
  readonly length: number;
  /** Its parts in order. Each lasts only until the next is drawn. */
  blocks(): Iterable<NumberArray>;
}

export type StreamedArrays = Readonly<Record<string, NumberArray | StreamedArray>>;

/** A `SavedModel` of which some arrays are streamed. */
export interface StreamedModel extends Omit<SavedModel, "arrays"> {
  readonly arrays: StreamedArrays;
}

/** A saved array, checked to be of the expected type and length. */
export function savedArray<Items extends NumberArray>(
  saved: Pick<SavedModel, "arrays">,
  name: string,
  type: abstract new (length: number) => Items,
  length?: number,
): Items {
  const array = saved.arrays[name];
  if (!(array instanceof type) || array.length !== (length ?? array.length)) {
    throw new ModelFileError(`the array "${name}" is missing, or has the wrong type or size`);
  }
  return array;
}
