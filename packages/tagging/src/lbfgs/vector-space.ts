import { type Arena, roundUp, type Team } from "@woodchuck/core";

/** The floats that a kernel sums at a time. */
const BLOCK = 1024;
/** In a team's units, what one block takes. */
const BLOCK_WORK = 5000;

export type VectorKernel =
  "combine" | "dot" | "keepDescending" | "multiply" | "precondition" | "pseudoGradient" | "stepWithinOrthant";

/** The address of a vector's floats. */
export type Vector = number;

/** Long vectors in WebAssembly memory, worked on by a team of threads. No result depends on how many there are. */
export class VectorSpace {
  /** With padding, which stays 0. */
  readonly length: number;
  private readonly blocks: number;
  private readonly sums: Float64Array;

  constructor(
    private readonly arena: Arena,
    private readonly team: Pick<Team<VectorKernel>, "run" | "tasksFor">,
    dimensions: number,
  ) {
    this.length = roundUp(dimensions, BLOCK);
    this.blocks = this.length / BLOCK;
    const address = arena.allocate(8 * this.blocks);
    this.sums = new Float64Array(arena.memory.buffer, address, this.blocks);
  }

  /** A vector of zeros. */
  create(): Vector {
    return this.arena.allocate(4 * this.length);
  }

  view(vector: Vector): Float32Array {
    return this.arena.floats(vector, this.length);
  }

  dot(x: Vector, y: Vector): number {
    return this.run("dot", x, y);
  }

  /** target = a x + b y. Returns target · probe, which costs no further pass over the memory. */
  combine(target: Vector, a: number, x: Vector, b: number, y: Vector, probe = target): number {
    return this.run("combine", target, a, x, b, y, probe);
  }

  copy(target: Vector, x: Vector): void {
    this.combine(target, 1, x, 0, x);
  }

  /** target = a x y, item by item. Returns target · probe. */
  multiply(target: Vector, a: number, x: Vector, y: Vector, probe: Vector): number {
    return this.run("multiply", target, a, x, y, probe);
  }

  /** Runs a kernel of `assembly/vectors.ts`, and returns its sum if it has one. */
  run(kernel: VectorKernel, ...args: number[]): number {
    const { team, blocks, sums } = this;
    team.run(kernel, blocks, team.tasksFor(blocks * BLOCK_WORK), [sums.byteOffset, ...args]);
    let total = 0;
    for (let block = 0; block < blocks; block++) total += sums[block];
    return total;
  }
}
