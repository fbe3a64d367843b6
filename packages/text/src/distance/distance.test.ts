import { LimitError, OptionError, Random } from "@woodchuck/core";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { align, type Alignment, distanceTable, editDistance, levenshtein } from ".";

const UNIT = { insertionCost: 1, deletionCost: 1, substitutionCost: 1, transpositionCost: 1 };
type Costs = typeof UNIT & { transpositions?: "none" | "restricted" | "damerau" };

/** The whole table by the definition, trying every pair of items that could swap. */
function plainTable(source: string, target: string, costs: Costs = UNIT): number[][] {
  const [a, b] = [[...source], [...target]];
  const reach = { none: 0, restricted: 1, damerau: Infinity }[costs.transpositions ?? "none"];
  const table: number[][] = [];
  for (let i = 0; i <= a.length; i++) {
    table.push([]);
    for (let j = 0; j <= b.length; j++) {
      let best = i + j === 0 ? 0 : Infinity;
      if (i > 0) best = Math.min(best, table[i - 1][j] + costs.deletionCost);
      if (j > 0) best = Math.min(best, table[i][j - 1] + costs.insertionCost);
      if (i > 0 && j > 0)
        best = Math.min(best, table[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : costs.substitutionCost));
      for (let k = Math.max(1, i - reach); k < i; k++) {
        for (let l = Math.max(1, j - reach); l < j && a[k - 1] === b[j - 1]; l++) {
          const between = (i - k - 1) * costs.deletionCost + (j - l - 1) * costs.insertionCost;
          if (a[i - 1] === b[l - 1])
            best = Math.min(best, table[k - 1][l - 1] + costs.transpositionCost + between);
        }
      }
      table[i].push(best);
    }
  }
  return table;
}

const plainDistance = (a: string, b: string, costs?: Costs) => plainTable(a, b, costs).at(-1)?.at(-1) ?? NaN;

/** Checks that the steps cover both strings and do what they say, and adds up their costs. */
function costOf({ steps }: Alignment, source: string, target: string, costs: Costs = UNIT): number {
  let [total, before, after] = [0, "", ""];
  for (const step of steps) {
    const from = [...source.slice(step.sourceStart, step.sourceEnd)];
    const to = [...target.slice(step.targetStart, step.targetEnd)];
    const shape = `${from.length}${to.length}`;
    const between = (from.length - 2) * costs.deletionCost + (to.length - 2) * costs.insertionCost;
    const [valid, cost] = {
      match: [shape === "11" && from[0] === to[0], 0] as const,
      substitute: [shape === "11" && from[0] !== to[0], costs.substitutionCost] as const,
      delete: [shape === "10", costs.deletionCost] as const,
      insert: [shape === "01", costs.insertionCost] as const,
      transpose: [from[0] === to.at(-1) && from.at(-1) === to[0], costs.transpositionCost + between] as const,
    }[step.operation];
    total += valid ? cost : NaN;
    before += from.join("");
    after += to.join("");
  }
  expect([before, after]).toEqual([source, target]);
  return total;
}

const text = (letters: string, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...letters), maxLength, size: "max" });

/** Unrelated strings, and strings that differ in a few stretches. */
const pairs = (letters: string, length: number) =>
  fc.oneof(
    fc.tuple(text(letters, length), text(letters, length)),
    fc
      .array(fc.tuple(text(letters, length / 2), text(letters, length / 8), text(letters, length / 8)), {
        maxLength: 5,
      })
      .map((parts) => [1, 2].map((side) => parts.map((part) => part[0] + part[side]).join(""))),
  );

function randomText(length: number, seed: number): string {
  const random = new Random(seed);
  return Array.from({ length }, () => String.fromCharCode(97 + random.below(26))).join("");
}

describe("worked examples", () => {
  test("intention to execution", () => {
    expect(levenshtein("intention", "execution")).toBe(5);
    expect(editDistance("intention", "execution", { substitutionCost: 2 })).toBe(8);
    expect(distanceTable("intention", "execution", { substitutionCost: 2 })[9]).toEqual([
      9, 8, 9, 10, 11, 12, 11, 10, 9, 8,
    ]);
  });

  test("a character outside the basic plane is one item", () => {
    expect(levenshtein("go🚲", "go")).toBe(1);
    expect(levenshtein("𠮷田", "吉田")).toBe(1);
    expect(levenshtein("\ud83d", "🚲")).toBe(1);
    expect(align("🚲a", "a").steps).toEqual([
      { operation: "delete", sourceStart: 0, sourceEnd: 2, targetStart: 0, targetEnd: 0 },
      { operation: "match", sourceStart: 2, sourceEnd: 3, targetStart: 0, targetEnd: 1 },
    ]);
  });

  test("only Damerau's distance edits between swapped letters", () => {
    const kinds = ["none", "restricted", "damerau"] as const;
    expect(kinds.map((transpositions) => editDistance("to", "out", { transpositions }))).toEqual([3, 3, 2]);
  });

  test("a dear substitution becomes a deletion and an insertion", () => {
    const { distance, steps } = align("pin", "pan", { substitutionCost: 3 });
    expect(distance).toBe(2);
    expect(steps.map((step) => step.operation)).toEqual(["match", "insert", "delete", "match"]);
  });

  test("tokens", () => {
    expect(levenshtein(["__proto__", "a", "constructor"], ["__proto__", "constructor"])).toBe(1);
    expect(editDistance([1, 2, 3], [2, 1, 3], { transpositions: "restricted" })).toBe(1);
  });

  test("costs that depend on the items, and measure distances themselves", () => {
    const substitutionCost = (a: string, b: string) => editDistance(a, b, { substitutionCost: 0.1 });
    expect(align(["red", "cat"], ["rod", "cub"], { substitutionCost }).distance).toBe(0.3);
    expect(editDistance("a-b", "abc", { deletionCost: (item) => (item === "-" ? 0 : 5) })).toBe(1);
  });

  test("decimal costs meet a cut-off exactly", () => {
    expect(editDistance("abc", "", { deletionCost: 0.1, maxDistance: 0.3 })).toBe(0.3);
  });
});

describe("agreement with the plain table", () => {
  test.each([
    ["ab", 40, 500],
    ["abcé吉🚲𠮷", 80, 300],
    ["abcdefg", 80, 300],
    ["abcd", 400, 150],
  ])("Levenshtein over %s, up to %i letters", (letters, length, numRuns) => {
    const property = fc.property(pairs(letters, length), fc.nat(length), ([a, b], limit) => {
      const distance = plainDistance(a, b);
      expect(levenshtein(a, b)).toBe(distance);
      expect(levenshtein([...a], [...b], distance)).toBe(distance);
      expect(levenshtein(a, b, limit)).toBe(distance <= limit ? distance : Infinity);
      if (distance > 0) expect(levenshtein(a, b, distance - 0.5)).toBe(Infinity);
      expect(costOf(align(a, b), a, b)).toBe(distance);
    });
    fc.assert(property, { seed: 1, numRuns });
  });

  test("any costs and transpositions", () => {
    const cost = fc.constantFrom(0, 0.5, 1, 1, 1, 2, 3);
    const anyCosts = fc
      .record({
        insertionCost: cost,
        deletionCost: cost,
        substitutionCost: cost,
        transpositionCost: cost,
        transpositions: fc.constantFrom("none", "restricted", "damerau"),
      })
      .map((costs) => (costs.transpositions === "none" ? { ...costs, transpositionCost: 1 } : costs))
      .filter(
        (costs) =>
          costs.transpositions !== "damerau" ||
          2 * costs.transpositionCost >= costs.insertionCost + costs.deletionCost,
      );
    const property = fc.property(pairs("ab🚲d", 16), anyCosts, ([a, b], costs) => {
      const distance = plainDistance(a, b, costs);
      expect(distanceTable(a, b, costs)).toEqual(plainTable(a, b, costs));
      expect(editDistance(a, b, costs)).toBe(distance);
      expect(editDistance(a, b, { ...costs, maxDistance: distance })).toBe(distance);
      if (distance > 0) expect(editDistance(a, b, { ...costs, maxDistance: distance - 0.5 })).toBe(Infinity);
      expect(editDistance(a, b, { ...costs, substitutionCost: () => costs.substitutionCost })).toBe(distance);
      expect(costOf(align(a, b, costs), a, b, costs)).toBe(distance);
    });
    fc.assert(property, { seed: 2, numRuns: 2000 });
  });
});

test("a runtime that refuses to compile WebAssembly gets the same answers", async () => {
  vi.resetModules();
  const restricted = await import(".");
  const compile = vi.spyOn(WebAssembly, "Module").mockImplementation(function () {
    throw new WebAssembly.CompileError("not allowed");
  });
  onTestFinished(() => compile.mockRestore());
  expect(restricted.levenshtein("go🚲", "go")).toBe(1);
  expect(compile).toHaveBeenCalledOnce();
  compile.mockRestore();

  const property = fc.property(pairs("abc🚲", 320), fc.nat(100), ([a, b], limit) => {
    expect(restricted.levenshtein(a, b, limit)).toBe(levenshtein(a, b, limit));
    expect(restricted.align(a, b)).toEqual(align(a, b));
  });
  fc.assert(property, { seed: 4, numRuns: 100 });
});

describe("long input", () => {
  const long = randomText(1e6, 1);

  test("similar texts need only a narrow band", () => {
    const edited = `#${long.slice(0, 5e5)}${long.slice(5e5 + 3, -1)}#`;
    expect(levenshtein(long, edited)).toBe(5);
    expect(editDistance(long, edited, { substitutionCost: 2 })).toBe(6);
    expect(align(long, edited).steps.filter((step) => step.operation !== "match")).toHaveLength(5);
  });

  test("an alignment too large to remember is traced in parts", () => {
    const source = long.slice(0, 20_011);
    const target = source.replace(/[a-c]/g, "").replace(/[d-f]/g, "$&x").replace(/[g-i]/g, "y");
    for (const [a, b] of [
      [source, target],
      [source, long.slice(-9000)],
      [long.slice(-9000), source],
    ])
      expect(costOf(align(a, b), a, b)).toBe(levenshtein(a, b));
  });

  test("unrelated texts stop at the cut-off, or are refused", () => {
    const other = randomText(1e6, 2);
    expect(levenshtein(long, other, 100)).toBe(Infinity);
    expect(() => align(long, other)).toThrow(LimitError);
    expect(() => editDistance(long, other, { substitutionCost: 2 })).toThrow(LimitError);
    expect(() => distanceTable(long, other)).toThrow(LimitError);
  });
});

test.each([
  [() => levenshtein("a", ["a"]), "two strings or two arrays"],
  [() => align(null as never, "a"), "two strings or two arrays"],
  [() => levenshtein("a", "b", -1), "`maxDistance` must be"],
  [() => levenshtein("a", "b", NaN), "`maxDistance` must be"],
  [() => editDistance("a", "b", { insertionCost: -1 }), "`insertionCost` must be"],
  [() => editDistance("a", "b", { substitutionCost: () => NaN }), "`substitutionCost` must return"],
  [() => editDistance("a", "b", { transpositionCost: 2 }), "needs `transpositions`"],
  [() => editDistance("a", "b", { transpositions: "damerau", transpositionCost: 0.5 }), "their mean"],
])("a wrong call is named: %#", (call, message) => {
  expect(call).toThrow(OptionError);
  expect(call).toThrow(message);
});
