import { type Controls, ProgressMeter, SparseMatrixBuilder } from "@woodchuck/core";
import type { Cooccurrences } from "./count";
import type { RowBlock } from "./row-blocks";

/** Appends the weighted entries of a block's `row` to the open row of `weighted`. */
export type RowWeigher = (counts: RowBlock, row: number, weighted: SparseMatrixBuilder) => void;

/** Weighs all the rows in order. Each block lasts until the next. */
export async function* weightedRows(
  counts: Cooccurrences,
  weigh: RowWeigher,
  controls: Controls,
): AsyncGenerator<SparseMatrixBuilder, void> {
  const meter = new ProgressMeter(controls, "weighting", "pairs", counts.entryCount);
  const weighted = new SparseMatrixBuilder();
  for (const block of counts.blocks()) {
    weighted.clear();
    for (let row = 0; row < block.rowCount; row++) {
      weigh(block, row, weighted);
      weighted.endRow();
    }
    yield weighted;
    if (meter.advance(block.columns.length)) await meter.pause();
  }
  meter.report();
}
