/** Records are runs of `width` integers. The first `keyWidth` are the key, and none of those is negative. */
export interface RecordLayout {
  readonly width: number;
  readonly keyWidth: number;
}

/** Below this many records, insertion beats counting. */
const FEW = 40;
const MAX_DIGIT_BITS = 11;

/**
 * Orders records by key, one key column at a time: only the records that tie on a column are sorted
 * on the next. It moves pairs of a key and a record's number, not the records. It is stable.
 */
export class RadixSorter {
  /** Working memory, beside the records. */
  static readonly BYTES_PER_RECORD = 16;

  private readonly numbers: Int32Array;
  private readonly keys: Int32Array;
  private readonly spareNumbers: Int32Array;
  private readonly spareKeys: Int32Array;
  private readonly places = new Int32Array(2 ** MAX_DIGIT_BITS);

  constructor(
    private readonly records: Int32Array,
    private readonly layout: RecordLayout,
  ) {
    const capacity = records.length / layout.width;
    this.numbers = new Int32Array(capacity);
    this.keys = new Int32Array(capacity);
    this.spareNumbers = new Int32Array(capacity);
    this.spareKeys = new Int32Array(capacity);
  }

  /** The numbers of the first `count` records, in order of key. They last until the next call. */
  order(count: number): Int32Array {
    for (let number = 0; number < count; number++) this.numbers[number] = number;
    this.sortFrom(0, 0, count);
    return this.numbers.subarray(0, count);
  }

  private sortFrom(column: number, start: number, end: number): void {
    const { records, numbers, keys } = this;
    const { width, keyWidth } = this.layout;
    const first = records[numbers[start] * width + column];
    let varying = 0;
    for (let at = start; at < end; at++)
      varying |= first ^ (keys[at] = records[numbers[at] * width + column]);
    if (end - start < FEW) this.insertionSort(start, end);
    else if (varying !== 0) this.countingSort(start, end, 32 - Math.clz32(varying));

    if (column + 1 === keyWidth) return;
    for (let from = start, to = start; from < end; from = to) {
      const key = keys[from];
      do to++;
      while (to < end && keys[to] === key);
      if (to - from > 1) this.sortFrom(column + 1, from, to);
    }
  }

  private insertionSort(start: number, end: number): void {
    const { numbers, keys } = this;
    for (let next = start + 1; next < end; next++) {
      const key = keys[next];
      const number = numbers[next];
      let at = next;
      for (; at > start && keys[at - 1] > key; at--) {
        keys[at] = keys[at - 1];
        numbers[at] = numbers[at - 1];
      }
      keys[at] = key;
      numbers[at] = number;
    }
  }

  /** Sorts on the low `bits` of the keys, least digit first. A digit has no more values than there are keys. */
  private countingSort(start: number, end: number, bits: number): void {
    const { numbers, keys, spareNumbers, spareKeys } = this;
    const passes = Math.ceil(bits / Math.min(MAX_DIGIT_BITS, 32 - Math.clz32(end - start)));
    const digitBits = Math.ceil(bits / passes);
    const mask = (1 << digitBits) - 1;
    for (let pass = 0; pass < passes; pass++) {
      const shift = pass * digitBits;
      if (pass % 2 === 0) this.scatter(keys, numbers, spareKeys, spareNumbers, start, end, shift, mask);
      else this.scatter(spareKeys, spareNumbers, keys, numbers, start, end, shift, mask);
    }
    if (passes % 2 === 0) return;
    for (let at = start; at < end; at++) {
      keys[at] = spareKeys[at];
      numbers[at] = spareNumbers[at];
    }
  }

  private scatter(
    keys: Int32Array,
    numbers: Int32Array,
    sortedKeys: Int32Array,
    sortedNumbers: Int32Array,
    start: number,
    end: number,
    shift: number,
    mask: number,
  ): void {
    const { places } = this;
    for (let digit = 0; digit <= mask; digit++) places[digit] = 0;
    for (let at = start; at < end; at++) places[(keys[at] >> shift) & mask]++;
    for (let digit = 0, place = start; digit <= mask; digit++) {
      const count = places[digit];
      places[digit] = place;
      place += count;
    }
    for (let at = start; at < end; at++) {
      const key = keys[at];
      const place = places[(key >> shift) & mask]++;
      sortedKeys[place] = key;
      sortedNumbers[place] = numbers[at];
    }
  }
}

/** Copies the records with the given `numbers` to the start of `target`, and gives that part of it. */
export function gather(
  records: Int32Array,
  width: number,
  numbers: Int32Array,
  target: Int32Array,
): Int32Array {
  // Column by column, the short loop keeps many cache misses in flight.
  for (let column = 0; column < width; column++) {
    for (let at = 0; at < numbers.length; at++)
      target[at * width + column] = records[numbers[at] * width + column];
  }
  return target.subarray(0, numbers.length * width);
}

/** A sorted copy of records. */
export function sortedRecords(records: Int32Array, layout: RecordLayout): Int32Array {
  const numbers = new RadixSorter(records, layout).order(records.length / layout.width);
  return gather(records, layout.width, numbers, new Int32Array(records.length));
}

/** Compares the first `length` integers at two places. */
export function compareKeys(a: Int32Array, aAt: number, b: Int32Array, bAt: number, length: number): number {
  for (let column = 0; column < length; column++) {
    const difference = a[aAt + column] - b[bAt + column];
    if (difference !== 0) return difference;
  }
  return 0;
}
