import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../random";
import { assignFolds } from "./folds";

const countsIn = (folds, foldCount) =>
  Array.from({ length: foldCount }, (_, fold) => folds.filter((given) => given === fold).length);
const spread = (counts) => Math.max(...counts) - Math.min(...counts);
const foldCounts = fc.integer({ min: 2, max: 7 });

test("folds differ by at most one example, in all and in each class", () => {
  fc.assert(
    fc.property(fc.int32Array({ min: 0, max: 9, minLength: 7, size: "large" }), foldCounts, (classes, k) => {
      const folds = assignFolds(classes, k, new Random(1));
      expect(spread(countsIn(folds, k))).toBeLessThan(2);
      for (const label of new Set(classes)) {
        const ofClass = folds.filter((_, at) => classes[at] === label);
        expect(spread(countsIn(ofClass, k))).toBeLessThan(2);
      }
    }),
  );
});

test("groups stay whole, and no fold is empty", () => {
  const rows = fc.array(fc.tuple(fc.nat(3), fc.nat(30)), { minLength: 10, size: "medium" });
  fc.assert(
    fc.property(rows, foldCounts, (rows, k) => {
      const [classes, groups] = [0, 1].map((column) => Int32Array.from(rows, (row) => row[column]));
      fc.pre(new Set(groups).size >= k);
      const folds = assignFolds(classes, k, new Random(1), groups);
      expect(folds).toEqual(groups.map((group) => folds[groups.indexOf(group)]));
      expect(new Set(folds).size).toBe(k);
    }),
  );
});

test("groups of uneven size and mixed classes still give even folds", () => {
  const random = new Random(2);
  const groups = Int32Array.from({ length: 5000 }, () => Math.floor(400 * random.float() ** 2));
  const classes = groups.map((group) => (random.float() < 0.1 ? 3 : group % 3));
  const folds = assignFolds(classes, 5, random, groups);
  for (const label of [0, 1, 2, 3]) {
    const ofClass = folds.filter((_, at) => classes[at] === label);
    expect(spread(countsIn(ofClass, 5))).toBeLessThan(10);
  }
});

test("the seed decides the folds", () => {
  const foldsOf = (seed) => assignFolds(new Int32Array(40), 4, new Random(seed));
  expect(foldsOf(1)).toEqual(foldsOf(1));
  expect(foldsOf(1)).not.toEqual(foldsOf(2));
});

test("impossible splits are refused", () => {
  const split = (size, k, groups?) => () => assignFolds(new Int32Array(size), k, new Random(1), groups);
  expect(split(0, 2)).toThrow("2 folds need at least 2 examples, not 0");
  expect(split(3, 3, Int32Array.of(0, 5, 5))).toThrow("3 groups of related examples, not 2");
  expect(split(3, 1)).toThrow("a whole number from 2");
  expect(split(3, 2, Int32Array.of(0, 1))).toThrow("as many group numbers");
  expect(split(2, 2, Int32Array.of(0, -1))).toThrow("numbered from 0");
});
