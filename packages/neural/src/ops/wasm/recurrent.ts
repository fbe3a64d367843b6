import { activations, cells, type RecurrentLayer, type RecurrentPass } from "../dense-ops";
import { multiplyInto, prepareRight, TILE_ROWS } from "./product";
import type { WasmMatrix, Workspace } from "./workspace";

export function recurrent(
  space: Workspace,
  { cell, activation, ...layer }: RecurrentLayer,
  projected: WasmMatrix,
  resets: Int32Array,
): RecurrentPass {
  const weights = layer.weights as WasmMatrix;
  const state = layer.state as readonly WasmMatrix[];
  const { rows: streams, columns: units } = state[0];
  const { rows, columns } = projected;
  const steps = rows / streams;
  const outputs = space.blank(rows, units);
  const gates = space.blank(rows, columns);
  const previous = space.blank(rows, units);
  const saved = cell === "elman" ? 0 : space.blank(rows, units).address;
  const shape = [cells[cell].gates, activations.indexOf(activation), units, streams, steps];
  const record = [...shape, space.arena.upload(resets), gates.address, previous.address, saved];

  function sweep(
    direction: "Forward" | "Backward",
    wide: WasmMatrix,
    narrow: WasmMatrix,
    [h, c]: readonly WasmMatrix[],
  ) {
    const right = prepareRight(space, weights, {
      rows: streams,
      times: steps,
      transposed: direction === "Backward",
    });
    // A task reads all the weights at every step, so there are no more tasks than threads.
    const tasks = space.team.tasksFor(rows * columns * units, 1);
    const args = [...record, ...right, wide.address, narrow.address, h.address, c?.address ?? 0];
    space.team.run(`recurrent${direction}`, Math.ceil(streams / TILE_ROWS), tasks, args);
  }

  space.scoped(() => sweep("Forward", projected, outputs, state));
  return {
    outputs,
    gradients(upstream: WasmMatrix) {
      const projectedGradient = cell === "gru" ? space.padded(rows, columns) : gates;
      space.scoped(() => {
        const carried = state.map(() => space.zeros(streams, units));
        sweep("Backward", projectedGradient, upstream, carried);
      });
      return {
        projected: projectedGradient,
        weights: multiplyInto(space, space.blank(units, columns), previous, gates, { transpose: "a" }),
      };
    },
  };
}
