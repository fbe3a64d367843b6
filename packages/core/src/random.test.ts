import { expect, test } from "vitest";
import { indices } from "./arrays/growth";
import { Random, randomAt } from "./random";

test("the mixer gives MurmurHash3's published hashes of empty input", () => {
  expect([0, 1, 0xffffffff].map((seed) => randomAt(seed, 0))).toEqual([0, 0x514e28b7, 0x81f16f39]);
});

test("a seed fixes the numbers, and another seed changes them", () => {
  const draw = (seed) => new Random(seed).shuffle(indices(20));
  expect(draw(1)).toEqual(draw(1));
  expect(draw(1)).not.toEqual(draw(2));
});

test("every order of three items is equally likely", () => {
  const random = new Random(3);
  const counts = new Map();
  for (let draw = 0; draw < 60_000; draw++) {
    const order = random.shuffle([..."abc"]).join("");
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect(counts.size).toBe(6);
  for (const count of counts.values()) expect(Math.abs(count - 10_000)).toBeLessThan(400);
});
