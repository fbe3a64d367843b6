type Growable = Uint8Array | Int16Array | Int32Array | Float32Array | Float64Array;

/** `array` if it holds `length` items, or else a larger copy. Doubling keeps appends linear. */
export function withRoom<Items extends Growable>(array: Items, length: number): Items {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => Items)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

/** 0, 1, …, `length` − 1. */
export function indices(length: number): Int32Array {
  const all = new Int32Array(length);
  for (let index = 0; index < length; index++) all[index] = index;
  return all;
}

/** A growing list of integers. Hot loops read `items` directly, up to `length`. */
export class IntList {
  items = new Int32Array(256);
  length = 0;

  push(value: number): void {
    if (this.length === this.items.length) this.items = withRoom(this.items, this.length + 1);
    this.items[this.length++] = value;
  }

  /** Sets the length, and gives the items for a loop to fill in. */
  resize(length: number): Int32Array {
    this.length = length;
    return length <= this.items.length ? this.items : (this.items = withRoom(this.items, length));
  }

  clear(): void {
    this.length = 0;
  }

  view(): Int32Array {
    return this.items.subarray(0, this.length);
  }
}
