import { LimitError } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { exportAtt, importAtt } from "./att";
import { compose } from "./compose";
import { determinize } from "./determinize";
import { exportDot } from "./graphviz";
import { Lookup } from "./lookup";
import { minimize } from "./minimize";
import { closure, concatenate, invert, literal, union } from "./operations";

const seeded = { seed: 1, numRuns: 150 };
const strings = (length) =>
  length === 0 ? [""] : ["", ...strings(length - 1).flatMap((rest) => [`a${rest}`, `b${rest}`])];
const text = fc.constantFrom(...strings(2));

/** An automaton, and the same language as a JavaScript regular expression. */
const { language } = fc.letrec((tie) => ({
  language: fc.oneof(
    { maxDepth: 3 },
    text.map((word) => [literal(word), word]),
    fc.tuple(tie("language"), tie("language")).map(([a, b]) => [union([a[0], b[0]]), `(${a[1]}|${b[1]})`]),
    fc.tuple(tie("language"), tie("language")).map(([a, b]) => [concatenate([a[0], b[0]]), a[1] + b[1]]),
    tie("language").map(([fst, source]) => [closure(fst), `(${source})*`]),
  ),
}));

test("automata accept what regular expressions match, however they are rebuilt", () => {
  fc.assert(
    fc.property(language, ([fst, source]) => {
      const expected = strings(4).filter((word) => new RegExp(`^${source}$`).test(word));
      for (const form of [fst, determinize(fst), minimize(fst), importAtt(exportAtt(fst))]) {
        const lookup = new Lookup(form);
        expect(strings(4).filter((word) => lookup.accepts(word))).toEqual(expected);
      }
    }),
    seeded,
  );
});

test("a minimal automaton has a state for each class of prefixes", () => {
  const letter = union([literal("a"), literal("b")]);
  // To know the fourth letter from the end takes 2⁴ states.
  expect(minimize(concatenate([closure(letter), literal("a"), letter, letter, letter])).stateCount).toBe(16);
  expect(minimize(union(["tap", "taps", "top", "tops"].map((word) => literal(word)))).stateCount).toBe(5);
  expect(minimize(closure(union([literal("aa"), literal("aaaa")]))).stateCount).toBe(2);
  expect(() =>
    minimize(concatenate([closure(letter), literal("a"), ...Array(30).fill(letter)]), 999),
  ).toThrow(LimitError);
});

test("composition and inversion agree with joining the pairs of finite relations", () => {
  const relation = fc.array(fc.tuple(text, text), { maxLength: 5 });
  const fstOf = (pairs) => union(pairs.map(([from, to]) => literal(from, to)));
  const image = (pairs, word) => pairs.filter(([from]) => from === word).map(([, to]) => to);
  fc.assert(
    fc.property(relation, relation, text, (first, second, word) => {
      const expected = [...new Set(image(first, word).flatMap((middle) => image(second, middle)))].sort();
      const composed = compose(fstOf(first), fstOf(second));
      expect(new Lookup(composed).apply(word)).toEqual(expected);
      for (const output of expected) expect(new Lookup(invert(composed)).apply(output)).toContain(word);
    }),
    seeded,
  );
});

test("a wildcard copies what is outside the alphabet, also once the alphabet grows", () => {
  const aToB = importAtt("0\t0\t@_IDENTITY_SYMBOL_@\t@_IDENTITY_SYMBOL_@\n0\t0\ta\tb\n0\t0\tb\tb\n0\n");
  expect(new Lookup(aToB).apply("a🚲b")).toEqual(["b🚲b"]);
  expect(new Lookup(compose(literal("x", "cat"), aToB)).apply("x")).toEqual(["cbt"]);
});

test("loops of ε end, and endless ambiguity is refused", () => {
  expect(new Lookup(closure(literal("", "x"))).apply("")).toEqual([""]);
  const ambiguous = new Lookup(closure(union([literal("a", "x"), literal("a", "y")])));
  expect(() => ambiguous.apply("a".repeat(60))).toThrow(LimitError);
  expect(new Lookup(closure(literal("a"))).accepts("a".repeat(200_000))).toBe(true);
});

test.each([
  ["0\t1\ta\tb\nx\n", 'line 2: expected the number of a state, not "x"'],
  ["0\t1\ta\tb\t0.5\n", "line 1: weights"],
  ["0\t1\t@P.CASE.NOM@\t@P.CASE.NOM@\n", "line 1: flag diacritics"],
  ["0\n--\n0\n", "line 2: the file holds several"],
])("the AT&T file %j is refused", (file, message) => expect(() => importAtt(file)).toThrow(message));

test("AT&T files may have any start, zero weights, spaces and CRLF", () => {
  const fst = importAtt("7 3 a <eps> 0.000\r\n\r\n3\t9\t \t@_SPACE_@\r\n9 0.0\r\n");
  expect(new Lookup(fst).apply("a ")).toEqual([" "]);
});

test("a drawing keeps symbols as text", () => {
  expect(exportDot(literal(['"];x', "\\N"], ["&lt;"]))).toContain('0 -> 2 [label="\\"];x:&amp;lt;"];');
  expect(exportDot(literal(["\\N"], []))).toContain('[label="\\\\N:ε"]');
});
