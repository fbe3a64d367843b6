import type { Optimizer, UpdateRule } from "../tensor-ops";
import { type GpuMatrix, onGpu, sizeOf } from "./memory";
import { GRID_WIDTH, LANES, MULTIPROCESSORS } from "./limits";
import type { Recorder } from "./recorder";

/** The gradients that clip.wgsl binds. */
const CLIPPED_AT_ONCE = 6;
const MAX_CLIP_WORKGROUPS = 4 * MULTIPROCESSORS;

/** Scales the gradients in place. Their norm never leaves the GPU. */
export function clip(recorder: Recorder, gradients: readonly GpuMatrix[], maxNorm: number): void {
  const sets = [];
  let sumCount = 0;
  for (let first = 0; first < gradients.length; first += CLIPPED_AT_ONCE) {
    const members = gradients.slice(first, first + CLIPPED_AT_ONCE);
    const counts = members.map(sizeOf);
    const workgroups = Math.min(MAX_CLIP_WORKGROUPS, GRID_WIDTH, Math.ceil(Math.max(...counts) / 4 / LANES));
    const [count0, count1, count2, count3, count4, count5] = counts;
    const args = { count0, count1, count2, count3, count4, count5, firstSum: sumCount, sumCount, maxNorm };
    sets.push({ members, workgroups, args });
    sumCount += workgroups;
  }
  const sums = recorder.memory.temporary(sumCount, 1);
  for (const SCALES of [false, true]) {
    for (const { members, workgroups, args } of sets)
      recorder.dispatch(
        recorder.program("clip", { SCALES }),
        [sums, ...members],
        { ...args, sumCount },
        workgroups,
      );
  }
}

export function optimizer(
  recorder: Recorder,
  parameter: GpuMatrix,
  { mean, square, l1, l2 }: UpdateRule,
): Optimizer {
  const { memory } = recorder;
  const perWeight = () => memory.lasting(parameter.rows, parameter.columns);
  const state = [
    mean && perWeight(),
    square && (square.perRow ? memory.lasting(1, parameter.rows) : perWeight()),
    ...(l1 > 0 ? [perWeight(), perWeight()] : []),
  ];
  const [MEAN, SQUARE, PER_ROW, L1] = [!!mean, !!square, !!square?.perRow, l1 > 0];
  return {
    state: state.filter((part) => part !== undefined),
    step(gradient, rate, touched) {
      const buffers = [onGpu(gradient), parameter, ...state];
      const [SOME_ROWS, SHARES] = [!!touched, !!touched?.shares];
      const program = (ROW_SQUARES: boolean) =>
        recorder.program("optimizer", { MEAN, SQUARE, PER_ROW, L1, SOME_ROWS, SHARES, ROW_SQUARES });
      const args = {
        count: sizeOf(gradient),
        columns: parameter.columns,
        tableRows: touched && recorder.upload(touched.tableRows),
        shares: touched?.shares && recorder.upload(touched.shares),
        rate,
        meanDecay: mean?.decay,
        meanGain: mean?.gain,
        squareDecay: square?.decay,
        squareGain: square?.gain,
        epsilon: square?.epsilon,
        l1,
        l2,
      };
      if (PER_ROW) recorder.forEach(program(true), buffers, { ...args, count: gradient.rows });
      recorder.forEach(program(false), buffers, args);
    },
  };
}
