import fc from "fast-check";
import { expect, test } from "vitest";
import { SplitLearner } from "./learn";
import { TextSplitter } from "./splitter";

const shown = (splitter: TextSplitter, text: string) =>
  splitter
    .split(text)
    .map(({ words }) => words.join("|"))
    .join(" // ");

function learn(sentences: { words: string; text?: string; multiwordTokens?: object[] }[]) {
  const learner = new SplitLearner();
  const split = sentences.map((one) => ({ ...one, words: one.words.split("|"), tags: [] }));
  const all = split.flatMap(({ words }) => words);
  for (const sentence of split) learner.add(sentence);
  const learned = learner.finish((word) => all.filter((one) => one === word).length, all.length);
  return TextSplitter.fromSaved(learned.toSaved());
}

test.each([
  ["I don't, O'Neil's does. Why?", "I|do|n't|,|O'Neil|'s|does|. // Why|?"],
  ["(see https://a.org/b-c?d=1) a.b@c.de", "(|see|https://a.org/b-c?d=1|)|a.b@c.de"],
  ["@ana #x1 $1,024.50... U.S. e-mail", "@ana|#x1|$|1,024.50|... // U.S.|e|-|mail"],
  ["東京へ cafe\u0301👩‍👩‍👧🇱🇹", "東|京|へ|cafe\u0301|👩‍👩‍👧|🇱🇹"],
])("the rules split %s", (text, expected) => {
  expect(shown(new TextSplitter(), text)).toBe(expected);
});

test("hyphens, clitics and abbreviations follow the data, with or without its text", () => {
  const words = ["l'|homme|est|porte-parole|.", "voir|chap.|Un|d'|abord", "le|chap.|Deux|est|sous-titré|."];
  expect(shown(learn(words.map((one) => ({ words: one }))), "L'arc-en-ciel du chap. Trois.")).toBe(
    "L'|arc-en-ciel|du|chap.|Trois|.",
  );
  expect(shown(learn([{ words: "I|don't|go", text: "I don't go" }]), "We don't")).toBe("We|don't");
});

test("a token may be several words, and a word several tokens", () => {
  const splitter = learn([
    { words: "voy|de|el|mar", text: "voy del mar", multiwordTokens: [{ form: "del", start: 1, end: 3 }] },
    { words: "can|not|taip pat", text: "cannot taip pat" },
  ]);
  expect(splitter.split("del cannot Taip  pat")).toEqual([
    {
      words: ["de", "el", "can", "not", "Taip pat"],
      offsets: [
        [0, 3],
        [0, 3],
        [4, 7],
        [7, 10],
        [11, 20],
      ],
    },
  ]);
});

test("the words are the text, less its white space", () => {
  const splitter = learn([{ words: "a|-|b|U.S.|.", text: "a-b U.S.." }]);
  const piece = fc.oneof(
    fc.constantFrom(..."an't.-@ \n", "n't", "http://"),
    fc.string({ unit: "binary", maxLength: 2 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
      const text = pieces.join("");
      const sentences = splitter.split(text);
      for (const { words, offsets } of sentences)
        expect(offsets.map((range) => text.slice(...range))).toEqual(words);
      expect(sentences.flatMap(({ words }) => words).join("")).toBe(text.replace(/[\s\u200b]/g, ""));
    }),
  );
});
