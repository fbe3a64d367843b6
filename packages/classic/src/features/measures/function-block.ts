import { type Arrays, type SparseMatrixBuilder, UNKNOWN } from "@woodchuck/core";
import type { Block, BlockPlan } from "../block";
import type { DocumentReader } from "../document-reader";
import { StringNumbering } from "../numbering/string-numbering";
import type { FeatureFunction } from "../options";
import { pushMeasure } from "./measure";

/** Features that the user's function measures. Each name or position that it gives in training is one. */
export class FunctionBlock implements Block {
  constructor(
    readonly plan: BlockPlan,
    private readonly measure: FeatureFunction,
    private readonly names = new StringNumbering(),
  ) {}

  get size(): number {
    return this.names.size;
  }

  count(reader: DocumentReader, matrix: SparseMatrixBuilder, start: number): void {
    const result: unknown = this.measure(reader.document);
    // Anything else, such as a promise or a map, would pass for an object with no measurements.
    const listsValues =
      ArrayBuffer.isView(result) || /Object|Array/.test(Object.prototype.toString.call(result));
    for (const [name, value] of listsValues ? Object.entries(result as object) : [["", result] as const]) {
      const feature = this.names.keyOf(name);
      if (feature !== UNKNOWN) pushMeasure(matrix, start + feature, value, () => this.nameOf(feature));
    }
  }

  nameOf(feature: number): string {
    return `${this.plan.source}(${this.names.strings.at(feature)})`;
  }

  select(features: Int32Array): FunctionBlock {
    return new FunctionBlock(this.plan, this.measure, this.names.select(features));
  }

  toArrays(): Arrays {
    return this.names.toArrays();
  }
}
