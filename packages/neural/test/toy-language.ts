import { Random } from "@woodchuck/core";

/** Lines such as "a2 of the b2": the last word follows from the first, which is one of four. */
export function toyLines(count, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => random.below(4)).map((word) => `a${word} of the b${word}`);
}

/** One choice among four, in five tokens. */
export const TOY_PERPLEXITY = 4 ** (1 / 5);

export const tiny = { tokenizer: "whitespace", dim: 12, units: 16, threads: 1 };
