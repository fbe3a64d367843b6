import { roundUp, VECTOR_BYTES } from "@woodchuck/core";
import type { WasmMatrix, Workspace } from "./workspace";

// The bits of a product's form, and the shape of its tiles, as in assembly/tensor/product.ts.
const TRANSPOSE = { a: 1, b: 2 };
const PACKED_B = 4;
const ROW_BY_ROW = 8;
export const TILE_ROWS = 4;
const TILE_COLUMNS = 8;

/** Parts of a result are whole cache lines wide, and whole blocks high. */
const PART_MULTIPLE = 16;

/** A product row by row is bound by memory, and takes this many times as long for each multiply-add. */
const ROW_BY_ROW_WORK = 3;

export interface ProductOptions {
  readonly transpose?: "a" | "b";
  /** What the product is added to: one row for all, or the result itself. */
  readonly start?: WasmMatrix;
}

/** result = start + a × b */
export function multiplyInto(
  { team }: Workspace,
  result: WasmMatrix,
  a: WasmMatrix,
  b: WasmMatrix,
  { transpose, start }: ProductOptions = {},
): WasmMatrix {
  const { rows, columns } = result;
  if (rows === 0 || columns === 0) return result;
  const depth = transpose === "a" ? a.rows : a.columns;
  const rowByRow = rows < TILE_ROWS && transpose !== "a";
  const form = (transpose ? TRANSPOSE[transpose] : 0) | (rowByRow ? ROW_BY_ROW : 0);
  const tasks = team.tasksFor(rows * columns * depth * (rowByRow ? ROW_BY_ROW_WORK : 1));
  const [partRows, partColumns] = partShape(rows, columns, tasks);
  const parts = Math.ceil(rows / partRows) * Math.ceil(columns / partColumns);
  const starts = start ? [start.address, start.rows === 1 ? 0 : start.rowBytes] : [0, 0];
  const operands = [a.address, a.rowBytes, b.address, b.rowBytes, rows, columns, depth, form];
  team.run("product", parts, parts, [partRows, partColumns, result.address, ...starts, ...operands]);
  return result;
}

/** Each part packs its own rows and columns, so the squarest grid of `tasks` parts packs least. */
function partShape(rows: number, columns: number, tasks: number): [number, number] {
  let down = 1;
  const packing = (cuts: number) => columns * cuts + (rows * tasks) / cuts;
  for (let cuts = 2; cuts <= tasks; cuts++)
    if (tasks % cuts === 0 && packing(cuts) < packing(down)) down = cuts;
  return [roundUp(rows / down, PART_MULTIPLE), roundUp((columns * down) / tasks, PART_MULTIPLE)];
}

/** Readies `b` to be multiplied by `rows` rows, `times` times over. Returns its address and its form. */
export function prepareRight(
  space: Workspace,
  b: WasmMatrix,
  { rows, times, transposed }: { rows: number; times: number; transposed: boolean },
): [number, number] {
  const form = transposed ? TRANSPOSE.b : 0;
  if (rows === 1 || rows * times < TILE_ROWS) return [b.address, form | ROW_BY_ROW];
  const [depth, columns] = transposed ? [b.columns, b.rows] : [b.rows, b.columns];
  const panels = Math.ceil(columns / TILE_COLUMNS);
  const packed = space.arena.allocate(panels * TILE_COLUMNS * roundUp(4 * depth, VECTOR_BYTES));
  const args = [packed, b.address, b.rowBytes, columns, depth, form];
  space.team.run("packRight", panels, space.tasksOver(depth * columns), args);
  return [packed, PACKED_B];
}
