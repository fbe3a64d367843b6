import { type Arrays, StringTable, UNKNOWN } from "@woodchuck/core";
import { packStrings } from "../packing";
import type { Numbering } from "./numbering";

/** Features that are single strings. */
export class StringNumbering implements Numbering {
  constructor(
    readonly strings = new StringTable(),
    private readonly learning = true,
  ) {}

  get size(): number {
    return this.strings.size;
  }

  keyOf(text: string): number {
    return this.learning ? this.strings.add(text) : this.strings.idOf(text);
  }

  join(): number {
    return UNKNOWN;
  }

  partsOf(feature: number): string[] {
    return [this.strings.at(feature)];
  }

  select(features: Int32Array): StringNumbering {
    return new StringNumbering(this.strings.select(features), false);
  }

  toArrays(): Arrays {
    return packStrings(this.strings);
  }
}
