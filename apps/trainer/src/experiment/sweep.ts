import { randomAt } from "@woodchuck/core";
import { digest } from "./trial";

/** What a sweep can give one option: a list, or a value for each share of the way through a range. */
export type Axis<Item> = { readonly values: readonly Item[] } | { draw(share: number): Item };

/** How many draws a random sweep makes for each trial before it accepts that there are no more. */
const PATIENCE = 50;

/** Every combination, with the last list changing fastest. */
export const grid = <Item>(lists: readonly (readonly Item[])[]): Item[][] =>
  lists.reduce<Item[][]>((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);

/**
 * Draws up to `count` different results. Each name has its own stream of numbers, so more trials, or another
 * option, leave the earlier draws as they were.
 */
export function draws<Result>(
  { trials: count, seed }: { trials: number; seed: number },
  make: (shareFor: (name: string) => number) => Result,
  identify: (result: Result) => string,
): Result[] {
  const found = new Map<string, Result>();
  const streamOf = (name: string) => parseInt(digest([seed, name]).slice(0, 7), 16);
  for (let draw = 0, misses = 0; found.size < count && misses < PATIENCE * (found.size + 1); draw++) {
    const result = make((name) => randomAt(streamOf(name), draw) / 2 ** 32);
    const identity = identify(result);
    if (found.has(identity)) misses++;
    else found.set(identity, result);
  }
  return [...found.values()];
}

export const pick = <Item>(axis: Axis<Item>, share: number): Item =>
  "values" in axis ? axis.values[Math.floor(share * axis.values.length)] : axis.draw(share);
