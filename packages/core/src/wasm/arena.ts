import { LimitError } from "../errors";

const PAGE_BYTES = 2 ** 16;
export const MAX_PAGES = 2 ** 16;
export const CACHE_LINE = 64;
export const VECTOR_BYTES = 16;

export const roundUp = (bytes: number, multiple: number) => Math.ceil(bytes / multiple) * multiple;

/** Hands out a WebAssembly memory from the bottom up, and grows it to fit. */
export class Arena {
  /** The first free byte. Lowering it frees what was allocated since. Address 0 stays unused. */
  top = CACHE_LINE;
  private capacity: number;

  constructor(
    readonly memory: WebAssembly.Memory,
    /** What the user can do when memory runs out. */
    private readonly remedy: string,
  ) {
    this.capacity = memory.buffer.byteLength;
  }

  /** Returns an address on a cache line's boundary. Growing invalidates views of an unshared memory. */
  allocate(bytes: number): number {
    const address = this.top;
    this.top = roundUp(address + bytes, CACHE_LINE);
    if (this.top <= this.capacity) return address;
    if (this.top >= MAX_PAGES * PAGE_BYTES)
      throw new LimitError(`the model needs over 4 GiB to train; ${this.remedy}`);
    this.memory.grow(Math.ceil((this.top - this.capacity) / PAGE_BYTES));
    this.capacity = this.memory.buffer.byteLength;
    return address;
  }

  /** Copies an array of 4-byte numbers in, and returns its address. */
  upload(array: Int32Array | Uint32Array | Float32Array): number {
    const address = this.allocate(array.byteLength);
    if (array instanceof Float32Array) this.floats(address, array.length).set(array);
    else new Int32Array(this.memory.buffer, address, array.length).set(array);
    return address;
  }

  floats(address: number, length: number): Float32Array {
    return new Float32Array(this.memory.buffer, address, length);
  }

  /** Copies out rows that lie `pitch` bytes apart. */
  downloadRows(address: number, rows: number, columns: number, pitch: number): Float32Array {
    const stride = pitch / 4;
    const stored = this.floats(address, rows * stride);
    if (stride === columns) return stored.slice();
    const values = new Float32Array(rows * columns);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++)
        values[row * columns + column] = stored[row * stride + column];
    }
    return values;
  }

  /** Fills rows that lie `pitch` bytes apart. `valueAt` counts through them without the padding. */
  fillRows(
    address: number,
    rows: number,
    columns: number,
    pitch: number,
    valueAt: (index: number) => number,
  ): void {
    const stride = pitch / 4;
    const stored = this.floats(address, rows * stride);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++)
        stored[row * stride + column] = valueAt(row * columns + column);
    }
  }
}
