import { Random } from "@woodchuck/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { TagSet } from "../corpus/tag-set";
import { ForwardBackward } from "./forward-backward";
import { Lattice } from "./lattice";
import { Transitions } from "./transitions";
import { Viterbi } from "./viterbi";

const TAGS = 4;
// Shared, so that what one sentence leaves behind would spoil the next.
const lattice = new Lattice();
const viterbi = new Viterbi();
const sums = new ForwardBackward();

/** Fills the lattice at random, and lists every path with its score. Tag 0 is always allowed. */
function randomPaths(seed: number, order: 1 | 2, length: number): { tags: number[]; score: number }[] {
  const random = new Random(seed);
  const side = TAGS + 1;
  const table = Array.from({ length: side ** 3 }, (_, cell) =>
    cell % side !== 0 && cell % side !== TAGS && random.float() < 0.2 ? -Infinity : 4 * random.float() - 2,
  );
  const tellsApart = (last: number, beforeLast: number) => order === 2 && (last + beforeLast) % 3 > 0;
  const rowOf = (last: number, beforeLast: number) =>
    side * (last + (beforeLast >= 0 && tellsApart(last, beforeLast) ? side * beforeLast : 0));
  const fill = (row: Float64Array, last: number, beforeLast: number) =>
    row.set(table.slice(rowOf(last, beforeLast), rowOf(last, beforeLast) + side));
  const step = (tags: number[], next: number) =>
    table[rowOf(tags.at(-1) ?? TAGS, tags.at(-2) ?? TAGS) + next];

  lattice.begin(new Transitions({ tagCount: TAGS, order, fill, tellsApart }));
  let paths = [{ tags: [] as number[], score: 0 }];
  for (let word = 0; word < length; word++) {
    const scores = Float64Array.from({ length: TAGS }, () => 8 * random.float());
    const candidates = [2, 0, 3, 1].filter((tag) => tag === 0 || random.float() < 0.7);
    if (candidates.length === TAGS) lattice.addWord(scores);
    else {
      for (const tag of candidates) lattice.add(tag, scores[tag]);
      lattice.endWord();
    }
    paths = paths.flatMap(({ tags, score }) =>
      candidates.map((tag) => ({ tags: [...tags, tag], score: score + step(tags, tag) + scores[tag] })),
    );
  }
  lattice.finish();
  return paths.map(({ tags, score }) => ({ tags, score: score + step(tags, TAGS) }));
}

const forSmallLattices = (check: (paths: ReturnType<typeof randomPaths>, length: number) => void) =>
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(1 as const, 2 as const), fc.nat(5), (seed, order, length) =>
      check(randomPaths(seed, order, length), length),
    ),
    { seed: 1, numRuns: 150 },
  );

describe("lattices", () => {
  it("finds the path that brute force finds", () => {
    forSmallLattices((paths, length) => {
      const best = paths.reduce((a, b) => (b.score > a.score ? b : a));
      expect([...viterbi.decode(lattice).subarray(0, length)]).toEqual(best.tags);
      expect(viterbi.score).toBeCloseTo(best.score, 9);
    });
  });

  it("finds the best legal spans, also when tags that cannot win are left out", () => {
    const names = ["O", "B-X", "I-X", "E-X", "S-X", "B-Y", "I-Y", "E-Y", "S-Y"];
    const { size, mayFollow } = new TagSet(names, { data: "bioes", learned: "bioes" });
    const property = fc.property(fc.nat(), fc.boolean(), (seed, bestPathOnly) => {
      const random = new Random(seed);
      const table = Float64Array.from(mayFollow, (legal) => (legal ? 4 * random.float() : -Infinity));
      const scores = Float64Array.from({ length: 4 * size }, () => 12 * random.float());
      const bestFrom = (word: number, last: number): number =>
        word === 4
          ? table[last * (size + 1) + size]
          : Math.max(
              ...names.map((_, tag) =>
                mayFollow[last * (size + 1) + tag]
                  ? table[last * (size + 1) + tag] + scores[word * size + tag] + bestFrom(word + 1, tag)
                  : -Infinity,
              ),
            );
      const spans = Object.assign(new Lattice(), { bestPathOnly });
      spans.begin(Transitions.fromTable(size, table));
      for (let word = 0; word < 4; word++) spans.addWord(scores, word * size);
      spans.finish();
      viterbi.decode(spans);
      expect(viterbi.score).toBeCloseTo(bestFrom(0, size), 9);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it("finds an allowed path within a narrow beam", () => {
    forSmallLattices((paths, length) => {
      const found = viterbi.decode(lattice, 0.5).subarray(0, length).join();
      expect(viterbi.score).toBeGreaterThan(-Infinity);
      expect(viterbi.score).toBeCloseTo(paths.find(({ tags }) => tags.join() === found)?.score ?? NaN, 9);
    });
  });

  it("gives the sums that brute force gives", () => {
    forSmallLattices((paths, length) => {
      const weightOf = (holds: (tags: number[]) => boolean) =>
        paths.reduce((sum, { tags, score }) => sum + (holds(tags) ? Math.exp(score) : 0), 0);
      const total = weightOf(() => true);
      expect(sums.run(lattice)).toBeCloseTo(Math.log(total), 9);
      const path = viterbi.decode(lattice);
      for (let word = 0; word < length; word++) {
        for (let tag = 0; tag < TAGS; tag++)
          expect(sums.marginal(word, tag)).toBeCloseTo(weightOf((tags) => tags[word] === tag) / total, 9);
        for (let end = word + 1; end <= length; end++) {
          const agreeing = weightOf((tags) =>
            tags.every((tag, at) => at < word || at >= end || tag === path[at]),
          );
          expect(sums.stretch(path, word, end)).toBeCloseTo(agreeing / total, 9);
        }
      }
    });
  });

  it("does not underflow over 100,000 words", () => {
    lattice.begin(Transitions.fromTable(2, new Float64Array(9).fill(-3)));
    const scores = Float64Array.of(Math.log(1e-9), Math.log(3e-9));
    for (let word = 0; word < 100_000; word++) lattice.addWord(scores);
    lattice.finish();
    expect(sums.run(lattice)).toBeCloseTo(100_000 * Math.log(4e-9) - 3 * 100_001, 3);
    expect(sums.marginal(50_000, 1)).toBeCloseTo(0.75, 9);
    expect(viterbi.decode(lattice).subarray(0, 100_000)).toEqual(new Int32Array(100_000).fill(1));
  });

  it("gives all the probability to an allowed tag, however far it trails a forbidden one", () => {
    lattice.begin(Transitions.fromTable(2, new Float64Array(9), Uint8Array.of(1, 0, 1, 1, 1, 1, 1, 0, 1)));
    for (let word = 0; word < 10; word++) lattice.addWord(Float64Array.of(0, 5000));
    lattice.finish();
    sums.run(lattice);
    expect(sums.marginal(4, 0)).toBeCloseTo(1, 9);
  });
});
