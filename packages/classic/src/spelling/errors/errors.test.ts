import fc from "fast-check";
import { expect, test } from "vitest";
import { Channel } from "./channel";
import { defaultRules } from "./default-rules";
import { RuleLearner } from "./learn-rules";
import { PLAIN_COSTS, type Rule, withEdges } from "./rule";

function costOf(rules: readonly Rule[], intended: string, typed: string, limit?: number): number {
  const channel = new Channel(rules);
  channel.observe("another");
  channel.observe(typed);
  return channel.costOf(intended, limit);
}

/** Tries every way to cut both words into pieces. */
function bruteForce(rules: readonly Rule[], intended: string, typed: string): number {
  if (intended === "" || typed === "") return intended === typed ? 0 : Infinity;
  const [a, b] = [intended[0], typed[0]];
  const moves: Rule[] = [
    ...rules,
    [a, b, a === b ? 0 : PLAIN_COSTS.substitute],
    [a, "", PLAIN_COSTS.delete],
    ["", b, PLAIN_COSTS.insert],
    [a + b, b + a, PLAIN_COSTS.swap],
  ];
  const costs = moves
    .filter(([from, to]) => intended.startsWith(from) && typed.startsWith(to))
    .map(([from, to, cost]) => cost + bruteForce(rules, intended.slice(from.length), typed.slice(to.length)));
  return Math.min(...costs);
}

test("the channel finds the cheapest cut, and a limit hides only dearer ones", () => {
  const piece = (minLength: number, maxLength: number) =>
    fc.string({ unit: fc.constantFrom("a", "b", "c"), minLength, maxLength });
  const rule = fc.tuple(piece(1, 3), piece(0, 3), fc.integer({ min: 1, max: 9 }));
  fc.assert(
    fc.property(fc.array(rule), piece(1, 4), piece(1, 4), fc.nat(20), (rules, intended, typed, limit) => {
      const surcharge = intended[0] === typed[0] ? 0 : PLAIN_COSTS.firstLetter;
      const expected = bruteForce(rules, withEdges(intended), withEdges(typed)) + surcharge;
      expect(costOf(rules, intended, typed)).toBe(expected);
      expect(costOf(rules, intended, typed, limit)).toBe(expected > limit ? Infinity : expected);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("a rule can name the end of a word, and an astral letter is one letter", () => {
  const rules: Rule[] = [["le ", "el ", 1]];
  expect(costOf(rules, "table", "tabel")).toBe(1);
  expect(costOf(rules, "tables", "tabels")).toBe(PLAIN_COSTS.swap);
  expect(costOf([], "𐐨𐐩𐐪", "𐐨𐐪")).toBe(PLAIN_COSTS.delete);
});

test.each([
  ["letter", "leter", "lette"],
  ["graph", "graf", "grab"],
  ["word", "wprd", "wmrd"],
  ["žąsis", "zasis", "kosis"],
  ["молоко", "малако", "мтлтко"],
])("by the general rules, %s is sooner typed as %s than as %s", (word, likely, unlikely) => {
  const rules = defaultRules(new Set(word + likely + unlikely));
  expect(costOf(rules, word, likely)).toBeLessThan(costOf(rules, word, unlikely));
});

test("a learned rule is its count over its chances, both smoothed", () => {
  const learner = new RuleLearner();
  for (const [right, wrong] of [
    ["ab", "ax"],
    ["cb", "cx"],
    ["db", "eb"],
    ["same", "same"],
    ["far", "elsewhere"],
  ])
    learner.add({ right, wrong }, 1);
  expect(learner.pairs).toBe(3);
  const rule = learner.finish([]).find(([intended, typed]) => intended === "b" && typed === "x");
  expect(rule?.[2]).toBeCloseTo(-Math.log((2 - 0.1) / (3 + 5)), 2);
});
