import { Arena, MAX_PAGES, roundUp, Team, VECTOR_BYTES } from "@woodchuck/core";
import type { Matrix } from "../tensor-ops";
import { instantiate, type MemberSetup } from "./team-member";
import { type Kernels, type RangeKernel, tensorModule } from "./tensor-kernels";

export interface WasmMatrix extends Matrix {
  readonly address: number;
  readonly rowBytes: number;
}

/** Resolves once a worker thread has joined its team. */
export type StartWorker = (setup: MemberSetup) => Promise<void>;

/** The work of a simple kernel on one number, in the multiply-adds of a matrix product. */
const NUMBER_WORK = 10;

/** One memory, the matrices in it, and the threads that run kernels on them. */
export class Workspace {
  readonly arena: Arena;
  readonly kernels: Kernels;
  readonly team: Team<RangeKernel>;
  private readonly scratchBytes: number;
  /** The end of the calling thread's scratch memory. */
  private readonly floor: number;
  /** The end of the last thing that outlives `scoped`. */
  private kept = 0;

  constructor(shared: boolean) {
    const memory = new WebAssembly.Memory({ initial: 16, maximum: MAX_PAGES, shared });
    this.arena = new Arena(memory, "lower `batchSize`, or the number of features, words or units");
    this.kernels = instantiate(tensorModule(shared), memory);
    this.team = new Team<RangeKernel>(this.kernels);
    this.scratchBytes = this.kernels.useScratch(0);
    this.kernels.useScratch(this.arena.allocate(this.scratchBytes));
    this.floor = this.arena.top;
  }

  /** Brings a shared workspace up to `threads` threads. */
  async hire(threads: number, start: StartWorker): Promise<void> {
    const { arena, team } = this;
    const setup = { module: tensorModule(true), memory: arena.memory, board: team.open(threads) };
    const scratches = Array.from({ length: threads - 1 }, () => arena.allocate(this.scratchBytes));
    try {
      await Promise.all(scratches.map((scratch) => start({ ...setup, scratch })));
    } catch (error) {
      team.close();
      throw error;
    }
  }

  /** A matrix that holds anything, for a kernel to fill with its padding. */
  blank(rows: number, columns: number): WasmMatrix {
    const rowBytes = roundUp(4 * columns, VECTOR_BYTES);
    return { rows, columns, address: this.arena.allocate(rows * rowBytes), rowBytes };
  }

  /** A matrix for a kernel that leaves the padding alone. */
  padded(rows: number, columns: number): WasmMatrix {
    return (4 * columns) % VECTOR_BYTES ? this.zeros(rows, columns) : this.blank(rows, columns);
  }

  zeros(rows: number, columns: number): WasmMatrix {
    const matrix = this.blank(rows, columns);
    this.kernels.clear(matrix.address, rows * matrix.rowBytes);
    return matrix;
  }

  /** Makes all that is allocated so far last until `dispose`. */
  keep(): void {
    this.kept = this.arena.top;
  }

  /** Frees what `action` allocates. */
  scoped<Result>(action: () => Result): Result {
    const { top } = this.arena;
    try {
      return action();
    } finally {
      this.arena.top = Math.max(top, this.kept);
    }
  }

  /** Runs a kernel over the rows of a matrix of this shape. */
  overRows(kernel: RangeKernel, { rows, columns }: Matrix, args: readonly number[]): void {
    this.team.run(kernel, rows, this.tasksOver(rows * columns), args);
  }

  /** How many tasks a simple kernel on so many numbers is worth. */
  tasksOver(numbers: number): number {
    return this.team.tasksFor(numbers * NUMBER_WORK);
  }

  addToTotal(total: WasmMatrix, loss: number): void {
    this.arena.floats(total.address, 1)[0] += loss;
  }

  dispose(): void {
    this.team.close();
    this.arena.top = this.floor;
    this.kept = 0;
  }
}

/** Some rows of a matrix, in the same memory. */
export function rowsOf(matrix: WasmMatrix, first: number, rows: number): WasmMatrix {
  return { ...matrix, rows, address: matrix.address + first * matrix.rowBytes };
}
