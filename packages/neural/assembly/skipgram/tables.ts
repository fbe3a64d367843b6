import { addPairs, multiplyAdd, VECTOR } from "../../../../tools/assembly/simd";

// The input and output vectors, as one thread sees them. Threads that write the same frequent rows
// spend their time passing cache lines back and forth, so each works on its own copy of those rows,
// and adds its changes to the shared row after every few uses.

export const INPUT: u32 = 0;
export const OUTPUT: u32 = 1;

export let shared: usize = 0;
let tableBytes: usize = 0;
export let pitch: usize = 0;
export let rowBytes: usize = 0;

let copiedWords: u32 = 0;
let usesPerMerge: u32 = 0;
/** For each copied row: the uses left until its next merge, its copy, and its value at the last merge. */
let usesLeft: usize = 0;
let copies: usize = 0;
let bases: usize = 0;

/** The output table follows the input table. The first `copied` words are the frequent ones. */
export function useTables(
  address: usize,
  inputRows: u32,
  rowPitch: usize,
  usedBytes: usize,
  copied: u32,
  uses: u32,
): void {
  shared = address;
  tableBytes = inputRows * rowPitch;
  pitch = rowPitch;
  rowBytes = usedBytes;
  copiedWords = copied;
  usesPerMerge = uses;
}

/** Lays out this thread's copies from `start`, and returns their end. */
export function placeCopies(start: usize): usize {
  copies = start;
  bases = copies + 2 * copiedWords * pitch;
  usesLeft = bases + 2 * copiedWords * pitch;
  return usesLeft + 2 * (copiedWords + 1) * 4;
}

/** The address at which to read and change a word's row. */
export function rowOf(table: u32, word: u32): usize {
  const sharedRow = shared + table * tableBytes + word * pitch;
  // Whether a word is copied cannot be predicted, so nothing branches on it. The others count on a spare row.
  const isCopied = word < copiedWords;
  const index = 2 * min(word, copiedWords) + table;
  let left = load<u32>(usesLeft + 4 * index);
  if (left == 0) {
    if (isCopied) merge(sharedRow, index);
    left = select(usesPerMerge, u32.MAX_VALUE, isCopied);
  }
  store<u32>(usesLeft + 4 * index, left - 1);
  return select(copies + index * pitch, sharedRow, isCopied);
}

/** Hands over this thread's outstanding changes. */
export function flush(): void {
  for (let word: u32 = 0; word < copiedWords; word++) {
    merge(shared + word * pitch, 2 * word + INPUT);
    merge(shared + tableBytes + word * pitch, 2 * word + OUTPUT);
  }
}

/**
 * Adds this thread's change, less the part that the others' change has made already. Threads that
 * all correct one error would otherwise overshoot it many times over, and diverge.
 */
function merge(sharedRow: usize, index: u32): void {
  const copy = copies + index * pitch;
  const base = bases + index * pitch;
  let overlaps = f32x4.splat(0);
  let squares = f32x4.splat(0);
  for (let at: usize = 0; at < rowBytes; at += VECTOR) {
    const theirs = f32x4.sub(v128.load(sharedRow + at), v128.load(base + at));
    overlaps = multiplyAdd(theirs, f32x4.sub(v128.load(copy + at), v128.load(base + at)), overlaps);
    squares = multiplyAdd(theirs, theirs, squares);
  }
  const halves = addPairs(overlaps, squares);
  const sums = addPairs(halves, halves);
  const repeated = min(max(f32x4.extract_lane(sums, 0) / (f32x4.extract_lane(sums, 1) + 1e-20), 0), 1);
  for (let at: usize = 0; at < rowBytes; at += VECTOR) {
    const theirs = f32x4.sub(v128.load(sharedRow + at), v128.load(base + at));
    const merged = multiplyAdd(theirs, f32x4.splat(1 - repeated), v128.load(copy + at));
    v128.store(sharedRow + at, merged);
    v128.store(copy + at, merged);
    v128.store(base + at, merged);
  }
}

/** Holds what `touch` read, so that the reads are not optimised away. */
export let touched: u32 = 0;

/**
 * Reads each cache line of a row that threads share. In so tight a loop the misses overlap, which they do not amid
 * arithmetic. For a copied word it reads the first copy, which is at hand, since a branch would often be mispredicted.
 */
export function touch(table: u32, word: u32): void {
  const row = select(copies, shared + table * tableBytes + word * pitch, word < copiedWords);
  let bits = touched;
  for (let at = row; at < row + pitch; at += 64) bits ^= load<u32>(at);
  touched = bits;
}
