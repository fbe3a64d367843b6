const GOLDEN_RATIO = 0x9e3779b9;

/**
 * The `index`th 32-bit number of the stream named by `seed`. It needs no state, so threads and GPU
 * kernels can draw the same numbers in any order. The mixer is MurmurHash3's finaliser.
 */
export function randomAt(seed: number, index: number): number {
  let bits = (seed + Math.imul(index, GOLDEN_RATIO)) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** Seeded random numbers, the same on every platform. */
export class Random {
  private readonly seed: number;
  private drawn = 0;

  constructor(seed: number) {
    this.seed = randomAt(seed, 1);
  }

  uint32(): number {
    return randomAt(this.seed, ++this.drawn);
  }

  /** Uniform in [0, 1). */
  float(): number {
    return this.uint32() / 2 ** 32;
  }

  /** A whole number in [0, `bound`). */
  below(bound: number): number {
    return Math.floor(this.float() * bound);
  }

  /** Shuffles `items` in place (Fisher–Yates), and returns them. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const held = items[last];
      items[last] = items[other];
      items[other] = held;
    }
    return items;
  }
}
