import { elmanBackward, elmanForward, gruBackward, gruForward, lstmBackward, lstmForward } from "./cells";
import { pitchOf } from "./lanes";
import { multiply, TILE_ROWS } from "./product";

// Streams never meet, so a thread takes some of them through every step without waiting for another.
// `first` and `end` count tiles of streams. `gates`, `previous` (h before each step) and `saved` have a
// row for each stream and step, and carry what the backward pass needs. `form` says how `weights` lies.

// A cell is known by its number of gates.
const GRU: usize = 3;
const LSTM: usize = 4;

export function recurrentForward(
  first: usize,
  end: usize,
  cell: usize,
  activation: u32,
  units: usize,
  streams: usize,
  steps: usize,
  resets: usize,
  gates: usize,
  previous: usize,
  saved: usize,
  weights: usize,
  form: u32,
  projected: usize,
  outputs: usize,
  hidden: usize,
  memories: usize,
): void {
  first *= TILE_ROWS;
  end = min(end * TILE_ROWS, streams);
  const pitch = pitchOf(units);
  const gatePitch = pitchOf(cell * units);
  for (let step: usize = 0; step < steps; step++) {
    const top = step * streams + first;
    forget(resets + 4 * step * streams, first, end, hidden, memories, pitch);
    const before = previous + top * pitch;
    memory.copy(before, hidden + first * pitch, (end - first) * pitch);
    multiply(
      gates + top * gatePitch,
      gatePitch,
      0,
      0,
      before,
      pitch,
      weights,
      gatePitch,
      end - first,
      cell * units,
      units,
      form,
    );
    for (let stream = first, row = top; stream < end; stream++, row++) {
      const u = gates + row * gatePitch;
      const x = projected + row * gatePitch;
      const h = hidden + stream * pitch;
      if (cell == LSTM) lstmForward(u, x, h, memories + stream * pitch, saved + row * pitch, 4 * units);
      else if (cell == GRU) gruForward(u, x, h, saved + row * pitch, 4 * units);
      else elmanForward(u, x, h, 4 * units, activation);
    }
    memory.copy(outputs + top * pitch, hidden + first * pitch, (end - first) * pitch);
  }
}

/** Turns `gates` into the gradient of u. `hidden` and `memories` start as zeros, and carry gradients back. */
export function recurrentBackward(
  first: usize,
  end: usize,
  cell: usize,
  activation: u32,
  units: usize,
  streams: usize,
  steps: usize,
  resets: usize,
  gates: usize,
  previous: usize,
  saved: usize,
  weights: usize,
  form: u32,
  projectedGradient: usize,
  upstream: usize,
  hidden: usize,
  memories: usize,
): void {
  first *= TILE_ROWS;
  end = min(end * TILE_ROWS, streams);
  const pitch = pitchOf(units);
  const gatePitch = pitchOf(cell * units);
  const carried = hidden + first * pitch;
  for (let step = steps; step-- > 0;) {
    const top = step * streams + first;
    for (let stream = first, row = top; stream < end; stream++, row++) {
      const u = gates + row * gatePitch;
      const above = upstream + row * pitch;
      const dh = hidden + stream * pitch;
      const kept = saved + row * pitch;
      if (cell == LSTM) lstmBackward(u, above, dh, memories + stream * pitch, kept, 4 * units);
      else if (cell == GRU)
        gruBackward(
          u,
          above,
          dh,
          projectedGradient + row * gatePitch,
          previous + row * pitch,
          kept,
          4 * units,
        );
      else elmanBackward(u, above, dh, 4 * units, activation);
    }
    if (step == 0) break;
    const bypass = cell == GRU ? carried : 0;
    multiply(
      carried,
      pitch,
      bypass,
      pitch,
      gates + top * gatePitch,
      gatePitch,
      weights,
      gatePitch,
      end - first,
      units,
      cell * units,
      form,
    );
    forget(resets + 4 * step * streams, first, end, hidden, memories, pitch);
  }
}

/** Zeroes the rows of the streams that start afresh. */
function forget(resets: usize, first: usize, end: usize, hidden: usize, memories: usize, pitch: usize): void {
  for (let stream = first; stream < end; stream++) {
    if (!load<u32>(resets + 4 * stream)) continue;
    memory.fill(hidden + stream * pitch, 0, pitch);
    if (memories) memory.fill(memories + stream * pitch, 0, pitch);
  }
}
