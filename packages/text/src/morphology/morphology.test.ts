import fc from "fast-check";
import { expect, test } from "vitest";
import { Morphology } from "./morphology";

const english = Morphology.english();
const analysesOf = (word, morphology = english) => morphology.analyze(word).map(({ analysis }) => analysis);

test.each(
  `fox+N+pl foxes, goose+N+pl geese, city+N+pl cities, day+N+pl days, hero+N+pl heroes, cat+N+pl+poss cats',
  hope+V+prespart hoping, hop+V+prespart hopping, visit+V+past visited, prefer+V+past preferred,
  begin+V+prespart beginning, go+V+3sg goes, die+V+prespart dying, see+V+prespart seeing, panic+V+past panicked,
  quiz+N+pl quizzes, re-write+V+past rewrote, re-enter+V+past reentered, big+Adj+comp bigger, good+Adj+sup best,
  un-happy-ness+N+sg unhappiness, gentle-ly+Adv gently, full-ly+Adv fully, true-ly+Adv truly, luck-y-ly+Adv luckily,
  basic-ly+Adv basically, notice-able+Adj noticeable, read-able-ity+N+sg readability,
  modern-ize-ation+N+pl modernizations`
    .split(",")
    .map((pair) => pair.trim().split(" ")),
)("%s ↔ %s", (analysis, word) => {
  expect(english.generate(analysis)).toEqual([word]);
  expect(analysesOf(word)).toContain(analysis);
});

test("a word splits into morphemes with offsets", () => {
  expect(english.analyze("Disgracefully")[0].morphemes).toEqual([
    { text: "Dis", start: 0, end: 3 },
    { text: "grace", start: 3, end: 8 },
    { text: "ful", start: 8, end: 11 },
    { text: "ly", start: 11, end: 13 },
  ]);
});

test.each(["gracelyful", "foxs", "gooses", "stoped", "goed", "happyness", "", "constructor+"])(
  "%j is rejected",
  (word) => expect(analysesOf(word)).toEqual([]),
);

test("a grammar adds words to English, and offsets survive decomposed accents", () => {
  const own = Morphology.fromGrammar(
    "include english\r\nlexicon Nouns\r\n  rule café __proto__ -> Noun // new\r\n",
  );
  expect(analysesOf("__proto__s", own)).toEqual(["__proto__+N+pl"]);
  expect(own.analyze("cafe\u0301s")[0].morphemes.map(({ end }) => end)).toEqual([5, 6]);
});

test("a rule rewrites as a regular expression with look-around does", () => {
  const letters = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom(..."abc"), minLength, maxLength });
  const context = fc.constantFrom("", "a", "b+", "(a|bc)", "[ab]c?", ".", "#", "(#|c)");
  fc.assert(
    fc.property(
      letters(0, 2),
      letters(0, 2),
      context,
      context,
      fc.array(letters(0, 7)),
      (from, to, left, right, words) => {
        const rule = `rule ${from || 0} -> ${to || 0} / ${left} _ ${right}`;
        const morphology = Morphology.fromGrammar(`lexicon Root\n a b c -> Root\n -> #\n${rule}`);
        const pattern = new RegExp(
          `(?<=${left.replace("#", "^")})${from}(?=${right.replace("#", "$")})`,
          "g",
        );
        for (const word of words) expect(morphology.generate(word)).toEqual([word.replace(pattern, to)]);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  ["cat -> #", 'line 1: expected "lexicon"'],
  ["lexicon Root\n\n cat -> Noun", 'line 3: there is no lexicon "Noun"'],
  ["lexicon Root\n cat", 'line 2: entries end in one "->"'],
  ["lexicon Root\n a:b:c -> #", 'line 2: "a:b:c" has two colons'],
  ["lexicon Noun", 'no "lexicon Root"'],
  ["rule a -> b / c", "line 1: a rule has one context"],
  ["rule a -> b / $Vowel _", 'line 1: "$Vowel" is not defined'],
  ["define A = (a", 'line 1: a "(" has no ")"'],
  ["define A = [a-z]", "line 1: a set has no ranges"],
  [`define A = .* a ${".".repeat(40)}`, "line 1: the transducer needs over 20000 states"],
])("the grammar %j is refused", (grammar, message) => {
  expect(() => Morphology.fromGrammar(grammar)).toThrow(message);
});
