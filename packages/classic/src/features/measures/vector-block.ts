import { type Arrays, indices, packNumbers, type SparseMatrixBuilder } from "@woodchuck/core";
import type { Block, BlockPlan } from "../block";
import type { DocumentReader } from "../document-reader";
import { pushMeasure } from "./measure";

/** Gives the same number of measurements for every document. */
export interface VectorSource {
  readonly length: number;
  measure(reader: DocumentReader): ArrayLike<number>;
  nameOf(position: number): string;
}

/** A field that holds numbers. */
export const fieldSource = (field: number, length: number): VectorSource => ({
  length,
  measure: (reader) => reader.values[field] as ArrayLike<number>,
  nameOf: (position) => `vector(${position})`,
});

/** Features that are some of the positions of a vector. */
export class VectorBlock implements Block {
  constructor(
    readonly plan: BlockPlan,
    private readonly source: VectorSource,
    private readonly positions = indices(source.length),
  ) {}

  get size(): number {
    return this.positions.length;
  }

  count(reader: DocumentReader, matrix: SparseMatrixBuilder, start: number): void {
    const vector = this.source.measure(reader);
    let feature = 0;
    const name = () => this.nameOf(feature);
    for (; feature < this.size; feature++)
      pushMeasure(matrix, start + feature, vector[this.positions[feature]], name);
  }

  nameOf(feature: number): string {
    return this.source.nameOf(this.positions[feature]);
  }

  select(features: Int32Array): VectorBlock {
    const positions = features.map((feature) => this.positions[feature]);
    return new VectorBlock(this.plan, this.source, positions);
  }

  toArrays(): Arrays {
    return { positions: packNumbers(this.positions) };
  }
}
