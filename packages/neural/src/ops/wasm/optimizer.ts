import type { Optimizer, UpdateRule } from "../tensor-ops";
import type { WasmMatrix, Workspace } from "./workspace";

export function createOptimizer(
  space: Workspace,
  { address, rows, columns, rowBytes }: WasmMatrix,
  { mean, square, l1, l2 }: UpdateRule,
): Optimizer {
  const { arena } = space;
  const perWeight = (used: unknown) => (used ? space.zeros(rows, columns) : undefined);
  const squares = square?.perRow ? [undefined, space.zeros(1, rows)] : [perWeight(square), undefined];
  const states = [perWeight(mean), ...squares, perWeight(l1), perWeight(l1)];
  const constants = [mean?.decay, mean?.gain, square?.decay, square?.gain, square?.epsilon];

  // The layout that `useRule` in assembly/tensor/optimizer.ts reads.
  const fields = new Uint32Array(states.length + constants.length);
  fields.set(states.map((state) => state?.address ?? 0));
  new Float32Array(fields.buffer).set(
    constants.map((value) => value ?? 0),
    states.length,
  );
  const rule = arena.upload(fields);
  space.keep();

  return {
    state: states.filter((state) => state !== undefined),
    step(gradient: WasmMatrix, rate, touched) {
      const { top } = arena;
      const tableRows = touched ? arena.upload(touched.tableRows) : 0;
      const shares = touched?.shares ? arena.upload(touched.shares) : 0;
      // The kernel reads whole vectors, which may start at the last row.
      const scratch = arena.allocate(4 * (gradient.rows + 3));
      space.overRows("optimizerStep", gradient, [
        rule,
        tableRows,
        shares,
        gradient.address,
        scratch,
        address,
        rowBytes,
        rate,
        l2,
        l1,
      ]);
      arena.top = top;
    },
  };
}
