import { cells, type RecurrentLayer, type RecurrentPass } from "../dense-ops";
import { type GpuMatrix, onGpu, sizeOf } from "./memory";
import { multiply } from "./product";
import { MULTIPROCESSORS } from "./limits";
import type { Recorder } from "./recorder";

const TAPE_SLOTS = { lstm: 5, gru: 5, elman: 1 };

/** A lane's sums take this much workgroup memory. */
const BYTES_PER_LANE = 64;
const MAX_QUADS = 8;
/** The lanes that multiply start at a multiple of this, so that they share no subgroup with those that wait for loads. */
const ALIGNMENT = 32;
/** The slices' sums are added one after another. */
const MAX_SLICES = 64;
const MIN_SLICES = 4;

/** Spreads a step's product over one wave of workgroups. The names are those of shaders/tensor/step.wgsl. */
export function planStep(
  limits: GPUSupportedLimits,
  { groups, unitsPerGroup, depth }: { groups: number; unitsPerGroup: number; depth: number },
  quads: number,
) {
  const lanes = Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX);
  const roomForSums = Math.floor(limits.maxComputeWorkgroupStorageSize / BYTES_PER_LANE);
  const quadBlocks = Math.ceil(quads / MAX_QUADS);
  const QUADS = Math.ceil(quads / quadBlocks);
  const cellsPerMember = 4 * unitsPerGroup;
  const mostMembers = Math.min((lanes - ALIGNMENT) / (cellsPerMember + MIN_SLICES), roomForSums / MIN_SLICES);
  const GROUPS = Math.min(
    Math.ceil((groups * quadBlocks) / MULTIPROCESSORS),
    Math.floor(mostMembers / QUADS),
  );
  const FIRST_MULTIPLIER = ALIGNMENT * Math.ceil((cellsPerMember * GROUPS * QUADS) / ALIGNMENT);
  const multipliers = Math.min(lanes - FIRST_MULTIPLIER, roomForSums);
  const TURNS = Math.ceil(depth / Math.min(MAX_SLICES, Math.floor(multipliers / GROUPS / QUADS)));
  const SLICES = Math.ceil(depth / TURNS);
  const groupBlocks = Math.ceil(groups / GROUPS);
  return {
    groupBlocks,
    workgroups: groupBlocks * quadBlocks,
    tiling: { GROUPS, QUADS, SLICES, TURNS, FIRST_MULTIPLIER, DEPTH: depth, UNITS_PER_GROUP: unitsPerGroup },
  };
}

/** A dispatch for each time step, forward and back, and one product for the gradient of the weights. */
export function recurrent(
  recorder: Recorder,
  layer: RecurrentLayer,
  projected: GpuMatrix,
  resetFlags: Int32Array,
): RecurrentPass {
  const { memory } = recorder;
  const { cell, activation } = layer;
  const { gates, states } = cells[cell];
  const [weights, state] = [onGpu(layer.weights), layer.state.map(onGpu)];
  const { rows: streams, columns: units } = state[0];
  const { rows, columns: width } = projected;
  const [steps, quads, resets] = [rows / streams, Math.ceil(streams / 4), recorder.upload(resetFlags)];
  const paddedStreams = 4 * quads;
  const parts = (count: number) => memory.temporary(count * units, paddedStreams);
  const tape = parts(steps * TAPE_SLOTS[cell]);
  const relay = [parts(gates + 1), parts(gates + 1)];
  const shape = {
    CELL: cell.toUpperCase(),
    ACTIVATION: activation.toUpperCase(),
    GATES: gates,
    UNITS: units,
    STREAMS: streams,
    TAPE_SLOTS: TAPE_SLOTS[cell],
  };

  const sweep = (direction: "forward" | "backward", buffers: (GpuMatrix | undefined)[]) => {
    const isForward = direction === "forward";
    const view = isForward
      ? {
          groups: units,
          unitsPerGroup: 1,
          depth: units,
          depthStride: width,
          groupStride: 1,
          numberStride: units,
        }
      : {
          groups: Math.ceil(units / 4),
          unitsPerGroup: 4,
          depth: width,
          depthStride: 1,
          groupStride: 4 * width,
          numberStride: width,
        };
    const { groupBlocks, workgroups, tiling } = planStep(recorder.limits, view, quads);
    const paddedDepth = tiling.TURNS * tiling.SLICES;
    const packed = memory.temporary(groupBlocks * paddedDepth * tiling.GROUPS, 4);
    const packing = {
      ...view,
      count: packed.rows,
      groups: tiling.GROUPS,
      paddedDepth,
      last: sizeOf(weights) - 1,
    };
    recorder.forEach(recorder.program("pack"), [weights, packed], packing);

    const program = recorder.program(direction, { ...shape, ...tiling });
    const bound = [0, 1].map((turn) => [packed, relay[turn], relay[1 - turn], ...buffers]);
    for (let turn = 0; turn < steps; turn++) {
      const time = isForward ? turn : steps - 1 - turn;
      recorder.dispatch(program, bound[turn % 2], { time, steps, resets }, workgroups);
    }
  };
  const copyState = (carried: GpuMatrix, SAVES: boolean) => {
    const args = { count: states * units * paddedStreams, units, streams, paddedStreams };
    recorder.forEach(recorder.program("state", { SAVES }), [carried, ...state], args);
  };

  const [outputs, inputs] = [memory.temporary(rows, units), memory.temporary(rows, units)];
  copyState(relay[0], false);
  sweep("forward", [projected, tape, outputs, inputs]);
  copyState(relay[steps % 2], true);
  return {
    outputs,
    gradients(upstream) {
      const [dProjected, dWeights] = [memory.temporary(rows, width), memory.temporary(units, width)];
      const dProducts = cell === "gru" ? memory.temporary(rows, width) : undefined;
      sweep("backward", [onGpu(upstream), tape, dProjected, dProducts]);
      multiply(recorder, [inputs, dProducts ?? dProjected, dWeights], { transpose: "a" });
      return { projected: dProjected, weights: dWeights };
    },
  };
}
