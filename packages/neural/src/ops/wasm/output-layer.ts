import { roundUp } from "@woodchuck/core";
import type { DenseOps, OutputLayer } from "../dense-ops";
import { multiplyInto, TILE_ROWS } from "./product";
import { addColumnSums, reshape } from "./rearrange";
import { rowsOf, type WasmMatrix, type Workspace } from "./workspace";

/** Logits are worked out for a chunk of rows at a time: about this many numbers. */
const CHUNK_LOGITS = 2 ** 22;

/** Each chunk packs the whole table, which fewer rows would not repay. */
const MIN_CHUNK_ROWS = 128;

interface Backward {
  readonly scale: number;
  readonly offsets?: Float32Array;
  /** Takes the gradient of the logits of the rows from `first` on. */
  onChunk(gradient: WasmMatrix, first: number): void;
}

/** Returns the address of each row's loss, as doubles. */
function rowLosses(
  space: Workspace,
  hidden: WasmMatrix,
  layer: OutputLayer,
  targets: Int32Array,
  backward?: Backward,
): number {
  const { arena } = space;
  const table = layer.table as WasmMatrix;
  const words = table.rows;
  const losses = arena.allocate(8 * hidden.rows);
  const targetList = arena.upload(targets);
  const offsets = backward?.offsets ? arena.upload(backward.offsets) : 0;
  const bias = reshape(space, layer.bias as WasmMatrix, words);
  const chunks = Math.ceil(hidden.rows / Math.max(MIN_CHUNK_ROWS, CHUNK_LOGITS / words));
  const chunkRows = roundUp(hidden.rows / Math.max(1, chunks), TILE_ROWS);
  const room = space.blank(Math.min(chunkRows, hidden.rows), words);
  for (let first = 0; first < hidden.rows; first += chunkRows) {
    const logits = rowsOf(room, 0, Math.min(chunkRows, hidden.rows - first));
    multiplyInto(space, logits, rowsOf(hidden, first, logits.rows), table, { transpose: "b", start: bias });
    const rows = [logits.address, words, targetList + 4 * first, losses + 8 * first];
    space.overRows("softmaxRows", logits, [...rows, offsets, backward ? 1 : 0, backward?.scale ?? 0]);
    backward?.onChunk(logits, first);
  }
  return losses;
}

export function outputLoss(
  space: Workspace,
  hidden: WasmMatrix,
  layer: OutputLayer,
  targets: Int32Array,
  { total, scale, offsets }: Parameters<DenseOps["outputLoss"]>[3],
): ReturnType<DenseOps["outputLoss"]> {
  const table = layer.table as WasmMatrix;
  const hiddenGradient = space.blank(hidden.rows, hidden.columns);
  const tableGradient = space[hidden.rows ? "blank" : "zeros"](table.rows, table.columns);
  const biasGradient = space.zeros(1, table.rows);
  function onChunk(gradient: WasmMatrix, first: number) {
    const start = first ? tableGradient : undefined;
    multiplyInto(space, rowsOf(hiddenGradient, first, gradient.rows), gradient, table);
    multiplyInto(space, tableGradient, gradient, rowsOf(hidden, first, gradient.rows), {
      transpose: "a",
      start,
    });
    addColumnSums(space, biasGradient, gradient);
  }
  space.scoped(() => {
    const losses = rowLosses(space, hidden, layer, targets, { scale, offsets, onChunk });
    space.addToTotal(total as WasmMatrix, space.kernels.sumDoubles(losses, hidden.rows));
  });
  return { hidden: hiddenGradient, table: tableGradient, bias: reshape(space, biasGradient, 1) };
}

export function logProbabilities(
  space: Workspace,
  hidden: WasmMatrix,
  layer: OutputLayer,
  targets: Int32Array,
): WasmMatrix {
  const { arena } = space;
  const result = space.zeros(hidden.rows, 1);
  space.scoped(() => {
    const address = rowLosses(space, hidden, layer, targets);
    const losses = new Float64Array(arena.memory.buffer, address, hidden.rows);
    arena.fillRows(result.address, hidden.rows, 1, result.rowBytes, (row) => 0 - losses[row]);
  });
  return result;
}
