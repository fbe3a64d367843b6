import { LimitError } from "@woodchuck/core";
import type { Matrix } from "../tensor-ops";
import type { Checks } from "./checks";
import type { Gpu } from "./gpu";

/** A buffer, with a number to look its bind groups up by. */
export interface Storage {
  readonly id: number;
  readonly buffer: GPUBuffer;
}

/** Row after row, without gaps, from the start of its buffer. */
export interface GpuMatrix extends Matrix, Storage {}

export const onGpu = (matrix: Matrix) => matrix as GpuMatrix;

export const sizeOf = ({ rows, columns }: Matrix) => rows * columns;

/** Shaders read whole quads, and count bytes in 31 bits. */
const QUAD_BYTES = 16;
const MAX_BYTES = 2 ** 31 - QUAD_BYTES;

/** Buffers for matrices. A step that asks for the same sizes as the last gets the same buffers, and so the same bind groups. */
export class Memory {
  readonly largestBytes: number;
  private readonly all: GPUBuffer[] = [];
  private readonly pools = new Map<number, { readonly storages: Storage[]; used: number }>();

  constructor(
    private readonly gpu: Gpu,
    private readonly checks: Checks,
  ) {
    const { maxBufferSize, maxStorageBufferBindingSize } = gpu.device.limits;
    const bytes = Math.min(maxBufferSize, maxStorageBufferBindingSize, MAX_BYTES);
    this.largestBytes = bytes - (bytes % QUAD_BYTES);
  }

  /** Zeros, until `dispose`. */
  lasting(rows: number, columns: number): GpuMatrix {
    return { rows, columns, ...this.allocate(this.bytesFor(rows, columns)) };
  }

  /** Whatever an earlier step left there, until `release`. */
  temporary(rows: number, columns: number): GpuMatrix {
    const bytes = Math.min(2 ** (32 - Math.clz32(this.bytesFor(rows, columns) - 1)), this.largestBytes);
    let pool = this.pools.get(bytes);
    if (!pool) this.pools.set(bytes, (pool = { storages: [], used: 0 }));
    const { id, buffer } = (pool.storages[pool.used++] ??= this.allocate(bytes));
    return { rows, columns, id, buffer };
  }

  release(): void {
    for (const pool of this.pools.values()) pool.used = 0;
  }

  dispose(): void {
    for (const buffer of this.all.splice(0)) buffer.destroy();
    this.pools.clear();
  }

  private bytesFor(rows: number, columns: number): number {
    const bytes = QUAD_BYTES * Math.max(1, Math.ceil((rows * columns) / 4));
    if (bytes <= this.largestBytes) return bytes;
    throw new LimitError(
      `a matrix of ${rows} × ${columns} exceeds this GPU's buffers of ${this.largestBytes} bytes; use a smaller model or \`batchSize\`, or set \`backend\` to wasm`,
    );
  }

  private allocate(bytes: number): Storage {
    const buffer = this.checks.run(() => this.gpu.buffer(bytes));
    return { id: this.all.push(buffer), buffer };
  }
}
