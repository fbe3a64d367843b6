import { DataError, OptionError } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Cascade, parseSubstitutions } from "./cascade";
import { extract } from "./extract";
import { Pattern } from "./pattern";
import { scorePattern } from "./score";
import { withUnicodeClasses } from "./unicode-classes";

const texts = (pattern: string | RegExp, text: string) =>
  new Pattern(pattern).findAll(text).map((match) => match.text);

test.each([
  [/\w+/, "Zoë's café in Kraków", ["Zoë", "s", "café", "in", "Kraków"]],
  [/\w+/, "cafe\u0301 𐐷𐐷", ["cafe\u0301", "𐐷𐐷"]],
  [/\bcaf\b|\bél\b/, "café él aél", ["él"]],
  [/\Bé\B/, "été bébé", ["é"]],
  [/[^\W\d]+/, "né٣4où", ["né", "où"]],
  [/[\W_]+/, "é_ é", ["_ "]],
  [/\d+/, "٣٤ and 5", ["٣٤", "5"]],
  [new RegExp("[\\w--[é]]+", "v"), "céü", ["c", "ü"]],
  [String.raw`\w\-\@\\b`, "é-@\\b", ["é-@\\b"]],
  [/x*/, "🚲x🚲", ["x"]],
])("%s in %s", (pattern, text, expected) => {
  expect(texts(pattern, text)).toEqual(expected);
});

test("on ASCII text the Unicode classes mean what JavaScript's do", () => {
  const atom = fc.constantFrom(
    ...String.raw`\w \W+ \d \D \b \B a \\ [\w-] [^\W\d] [\W^a] [^\W] [\b] [\D] \[ | (.)`.split(" "),
  );
  const text = fc.string({ unit: fc.constantFrom(..."ab1_ -^[\\\b") });
  fc.assert(
    fc.property(fc.array(atom, { minLength: 1, maxLength: 3 }), text, (atoms, subject) => {
      const marked = (source: string) => subject.replace(new RegExp(source, "gu"), "<$&>");
      expect(marked(withUnicodeClasses(atoms.join(""), "u"))).toBe(marked(atoms.join("")));
    }),
  );
});

test("a match has offsets and groups", () => {
  expect(new Pattern("(?<constructor>\\w)(x)?!", { ignoreCase: true }).findAll("🚲 É!")).toEqual([
    { text: "É!", start: 3, end: 5, captures: ["É", undefined], groups: { constructor: "É" } },
  ]);
});

test("a bad pattern or reference gets one line", () => {
  expect(() => new Pattern("(a")).toThrow(
    new OptionError('the pattern "(a" is not valid: unterminated group'),
  );
  expect(() => new Cascade([{ pattern: "(a)", replacement: "$2" }])).toThrow(/has no group \$2/);
  expect(() => new Cascade([{ pattern: "(a)", replacement: "$<b>" }])).toThrow(/has no group \$<b>/);
});

test("a cascade goes by rank, and each rule sees the last one's result", () => {
  const rules = parseSubstitutions(
    [
      "\ufeff# names",
      "s/Zoë/Z./",
      "",
      String.raw`5 s/(\w+), (?<given>\w+)/$<given> \1/`,
      String.raw`s|Z\. b|\$\||i`,
    ].join("\r\n"),
  );
  expect(new Cascade(rules).apply("Brontë, Zoë; Zoë")).toBe("$|rontë; Z.");
  expect(new Cascade(rules, { first: true }).apply("Brontë, Zoë")).toBe("Zoë Brontë");
  expect(new Cascade(rules, { first: true }).apply("nothing")).toBe("nothing");
  expect(new Cascade(parseSubstitutions(String.raw`s/(a)\/b/\10/`)).apply("a/b")).toBe("a0");
});

test("a fault in a file of rules gives its line", () => {
  expect(() => parseSubstitutions("s/a/b/\n\ns/a/b", "x.txt")).toThrow(/^x.txt, line 3: expected/);
  expect(() => parseSubstitutions("s/(/b/")).toThrow(DataError);
  expect(() => parseSubstitutions("# none")).toThrow(/no rule/);
});

test("scores count exact matches, each once", async () => {
  const scores = await scorePattern("the", [
    {
      text: "The other the",
      matches: [
        { start: 0, end: 3 },
        { start: 10, end: 13 },
      ],
    },
    { text: "the theme", matches: ["the"] },
    { text: "then", matches: false },
    { text: "the the", matches: true },
  ]);
  expect(scores).toMatchObject({ precision: 3 / 6, recall: 3 / 4, f1: 0.6, examples: 4 });
  expect(scores.mistakes[1]).toEqual({ type: "false negative", example: 1, text: "The" });
  expect(await scorePattern(extract, [{ text: "$5", matches: ["$5"] }])).toMatchObject({ f1: 1 });
  expect(await scorePattern("x", [{ text: "a", matches: [] }])).toMatchObject({ precision: 0, recall: 0 });
});

test("examples that cannot be right are refused", async () => {
  await expect(scorePattern("a", [])).rejects.toThrow(DataError);
  await expect(scorePattern("a", [{ text: "a", matches: ["b"] }])).rejects.toThrow(/not part of the text/);
  await expect(scorePattern("a", [{ text: "a", matches: [{ start: 0, end: 2 }] }])).rejects.toThrow(/within/);
});
