import { Arena, roundUp, VECTOR_BYTES } from "@woodchuck/core";
import { cosineKernel } from "../../generated/kernels";
import { type Started, startKernel } from "../start-kernel";
import { dot, inverseLength, TILE } from "./rows";

/** Room to compare some queries with one tile of rows after another. */
export interface CosineTile {
  /** 1 / length for each row. `measure` writes it and `compare` reads it. */
  readonly scales: Float32Array;
  /** What `compare` writes: `TILE` numbers for each query. */
  readonly cosines: Float32Array;
  setQuery(index: number, direction: Float32Array): void;
  /** Takes up to `TILE` rows. */
  load(rows: Float32Array): void;
  measure(): void;
  compare(): void;
}

interface Kernel {
  inverseLengths(rows: number, rowCount: number, rowBytes: number, scales: number): void;
  cosines(
    rows: number,
    rowCount: number,
    rowBytes: number,
    scales: number,
    queries: number,
    queryCount: number,
    output: number,
    outputBytes: number,
  ): void;
}

let shared: Started<Kernel> | null | undefined;

/** A tile that lasts until the next is made. */
export function cosineTile(queryCount: number, dim: number): CosineTile {
  return simdTile(queryCount, dim) ?? plainTile(queryCount, dim);
}

/** Each tile is copied into the kernel's memory, where it stays in the cache. The matrix is never held twice. */
export function simdTile(queryCount: number, dim: number): CosineTile | undefined {
  if (shared === undefined) shared = startKernel<Kernel>(cosineKernel);
  if (!shared) return undefined;
  const { kernel, memory } = shared;
  const rowBytes = 4 * dim;
  const stride = roundUp(rowBytes, VECTOR_BYTES) / 4;
  const arena = new Arena(memory, "ask fewer queries at once");
  const lengths = [TILE * dim + 4, TILE, queryCount * stride, queryCount * TILE];
  const addresses = lengths.map((length) => arena.allocate(4 * length));
  const [rows, scales, queries, cosines] = addresses.map((address, at) => arena.floats(address, lengths[at]));
  const [rowsAt, scalesAt, queriesAt, cosinesAt] = addresses;
  queries.fill(0);
  let rowCount = 0;
  return {
    scales,
    cosines,
    setQuery: (index, direction) => queries.set(direction, index * stride),
    load(tile) {
      rowCount = tile.length / dim;
      rows.set(tile);
      // What the last row's last vector reaches into must be a number.
      rows.fill(0, tile.length, tile.length + 4);
    },
    measure: () => kernel.inverseLengths(rowsAt, rowCount, rowBytes, scalesAt),
    compare: () =>
      kernel.cosines(rowsAt, rowCount, rowBytes, scalesAt, queriesAt, queryCount, cosinesAt, 4 * TILE),
  };
}

export function plainTile(queryCount: number, dim: number): CosineTile {
  const scales = new Float32Array(TILE);
  const cosines = new Float32Array(queryCount * TILE);
  const queries: Float32Array[] = [];
  let rows: Float32Array[] = [];
  return {
    scales,
    cosines,
    setQuery: (index, direction) => void (queries[index] = direction),
    load(tile) {
      rows = Array.from({ length: tile.length / dim }, (_, row) => tile.subarray(row * dim, (row + 1) * dim));
    },
    measure: () => scales.set(rows.map(inverseLength)),
    compare() {
      for (let query = 0; query < queryCount; query++)
        for (let row = 0; row < rows.length; row++)
          cosines[query * TILE + row] = scales[row] * dot(queries[query], rows[row]);
    },
  };
}
