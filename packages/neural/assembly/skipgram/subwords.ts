import { addTo, multiplyAdd, VECTOR } from "../../../../tools/assembly/simd";
import { pitch, rowBytes, shared } from "./tables";

// With character n-grams, a word's vector is a weighted mean of many input rows. A token stands in
// about six windows, so its vector is summed once, as it comes within reach, into a slot where it is
// trained like any row. When it passes out of reach, each of its rows takes the slot's change.

/** A part is an input row and its share of the mean. */
const PART_BYTES: usize = 8;
const SHARE: usize = 4;

/** Where each word's parts start, or 0 without n-grams. */
export let partStarts: usize = 0;
let parts: usize = 0;
let slots: usize = 0;
let slotMask: usize = 0;
/** Takes the place of the rows that a word's last group of four lacks. */
let spareRow: usize = 0;

export function useSubwords(startTable: usize, partTable: usize): void {
  partStarts = startTable;
  parts = partTable;
}

/** Lays out a ring of at least `count` slots from `start`, and returns its end. A slot is two rows. */
export function placeSlots(start: usize, count: u32): usize {
  slotMask = u32.MAX_VALUE >> clz(count);
  spareRow = start;
  slots = spareRow + pitch;
  return slots + 2 * pitch * (slotMask + 1);
}

/** The vector of the token with this running number. */
export function slotOf(index: usize): usize {
  return slots + 2 * pitch * (index & slotMask);
}

function partsOf(word: u32): usize {
  return parts + PART_BYTES * load<u32>(partStarts + 4 * word);
}

function rowAt(part: usize, end: usize): usize {
  return part < end ? shared + load<u32>(part) * pitch : spareRow;
}

function shareAt(part: usize, end: usize): v128 {
  return f32x4.splat(part < end ? load<f32>(part, SHARE) : 0);
}

/** Sums a word's vector into both rows of a slot. */
export function compose(word: u32, slot: usize, zeroRow: usize): void {
  const end = partsOf(word + 1);
  const base = slot + pitch;
  let soFar = zeroRow;
  for (let part = partsOf(word); part < end; part += 4 * PART_BYTES, soFar = base) {
    const rowA = rowAt(part, end);
    const rowB = rowAt(part + PART_BYTES, end);
    const rowC = rowAt(part + 2 * PART_BYTES, end);
    const rowD = rowAt(part + 3 * PART_BYTES, end);
    const a = shareAt(part, end);
    const b = shareAt(part + PART_BYTES, end);
    const c = shareAt(part + 2 * PART_BYTES, end);
    const d = shareAt(part + 3 * PART_BYTES, end);
    let at: usize = 0;
    do {
      let sum = multiplyAdd(a, v128.load(rowA + at), v128.load(soFar + at));
      sum = multiplyAdd(b, v128.load(rowB + at), sum);
      sum = multiplyAdd(c, v128.load(rowC + at), sum);
      v128.store(base + at, multiplyAdd(d, v128.load(rowD + at), sum));
    } while ((at += VECTOR) < rowBytes);
  }
  for (let at: usize = 0; at < rowBytes; at += VECTOR) v128.store(slot + at, v128.load(base + at));
}

/** Adds what training has changed in a slot to each of the word's rows. */
export function distribute(word: u32, slot: usize): void {
  const end = partsOf(word + 1);
  const base = slot + pitch;
  for (let part = partsOf(word); part < end; part += 4 * PART_BYTES) {
    const rowA = rowAt(part, end);
    const rowB = rowAt(part + PART_BYTES, end);
    const rowC = rowAt(part + 2 * PART_BYTES, end);
    const rowD = rowAt(part + 3 * PART_BYTES, end);
    let at: usize = 0;
    do {
      const change = f32x4.sub(v128.load(slot + at), v128.load(base + at));
      addTo(rowA + at, change);
      addTo(rowB + at, change);
      addTo(rowC + at, change);
      addTo(rowD + at, change);
    } while ((at += VECTOR) < rowBytes);
  }
}
