import { DataError, encodeModel } from "@woodchuck/core";
import { readTexts } from "@woodchuck/core/node";
import fc from "fast-check";
import { expect, test } from "vitest";
import { collect, dataPath, hasData } from "#testing";
import { evaluateSentences } from "./evaluate";
import { parseParagraphs } from "./gold";
import { decodeSentenceModel } from "./model";
import { abbreviationScore } from "./punkt";
import { SentenceSplitter, splitSentences } from "./splitter";
import { trainSentences } from "./train";

const english = SentenceSplitter.english();
const texts = (text: string, splitter = english, lines = false) =>
  splitter.split(text, { lines }).map((sentence) => sentence.text);

const cases = [
  ["Birch Ltd. sells fruit, e.g. pears.", "Dr. Okoro buys them."],
  ["“The gate is shut.”", "Nobody moved."],
  [
    "“Why?” she asked.",
    "J. A. Okoro left the U.S. Army at 5 p.m.",
    "He paid $3.50 (see No. 4).",
    "I said no.",
    "Fine!",
  ],
  ["1. Wait... then go.", "Is it example.org?", "Yes.[2]", "É. Zola agreed."],
  ["it broke.", "i want a refund. :(", "Thanks"],
  ["„Geh.“", "Er kam z. B. später."],
  ["यह घर है।", "वह बड़ा है।"],
];

test.each(cases.map((sentences) => [sentences]))("%j, also when wrapped at every space", (sentences) => {
  expect(texts(sentences.join(" "))).toEqual(sentences);
  const wrap = (text: string) => text.replace(/ (?!:)/g, "\r\n");
  expect(texts(wrap(sentences.join(" ")))).toEqual(sentences.map(wrap));
});

test("some scripts need no space, and French wants more", () => {
  expect(texts("「行こう。」と彼は言った。你好！“好。”走")).toEqual([
    "「行こう。」と彼は言った。",
    "你好！",
    "“好。”",
    "走",
  ]);
  expect(texts("« Viens ! » Il part.")).toEqual(["« Viens ! »", "Il part."]);
});

test("blank lines and list items end a sentence, and other line ends on request", () => {
  expect(texts("Title\r\n \r\nAsk Dr.\n\nBuy:\n- figs and\n  pears\n- tea")).toEqual([
    "Title",
    "Ask Dr.",
    "Buy:",
    "- figs and\n  pears",
    "- tea",
  ]);
  expect(texts("It was\n- I think - red")).toHaveLength(1);
  expect(texts("Ask Dr.\nOkoro\nnow", english, true)).toEqual(["Ask Dr.", "Okoro", "now"]);
  expect(splitSentences(" \n")).toEqual([]);
});

test("a user's abbreviations count, however accents are written", () => {
  const text = "Žr. Kauno planą.".normalize("NFD");
  expect(texts(text)).toHaveLength(2);
  expect(texts(text, SentenceSplitter.english(["žr."]))).toHaveLength(1);
});

test("sentences cover the text, and a stream cut anywhere gives the same ones", async () => {
  const unit = fc.constantFrom(
    ..."Dr The a B 1 . . ! … 。 ” ( ) : - 🚲".split(" "),
    " ",
    " ",
    ". ",
    "\n",
    "\r\n",
  );
  await fc.assert(
    fc.asyncProperty(
      fc.string({ unit, maxLength: 60, size: "max" }),
      fc.integer({ min: 1, max: 9 }),
      fc.boolean(),
      async (text, size, lines) => {
        const sentences = splitSentences(text, { lines });
        for (const sentence of sentences)
          expect(sentence.text).toBe(text.slice(sentence.start, sentence.end).trim());
        expect(
          sentences
            .map((sentence) => sentence.text)
            .join("")
            .replace(/\s/g, ""),
        ).toBe(text.replace(/\s/g, ""));
        const pieces = text.match(new RegExp(`[^]{1,${size}}`, "g")) ?? [];
        expect((await collect(english.splitStream(pieces, { lines }))).flat()).toEqual(sentences);
      },
    ),
    { numRuns: 1000 },
  );
});

test.each(["a", ".", "!", " ", "\n", "。", "”", "a.", ". ", "A. ", ".)", "a\n"])(
  "a megabyte of %j is got through",
  async (unit) => {
    const text = `${unit.repeat(2 ** 20 / unit.length)}\n\nEnd.`;
    expect(texts(text).at(-1)).toBe("End.");
    expect(texts(text, await trainSentences(text)).at(-1)).toBe("End.");
  },
);

test("the abbreviation score is NLTK's", () => {
  expect(abbreviationScore("u.s", { withPeriod: 20, withoutPeriod: 1 }, 0.05)).toBeCloseTo(14.930123, 5);
});

test("abbreviations, starters and ordinals are learned, and survive saving", async () => {
  const corpus =
    "Wir sehen Abb. Sieben und die Karte am 3. Oktober im Haus. Die Karte liegt im Haus und wir lesen sie bzw. die Zeitung. ";
  const trained = await trainSentences(corpus.repeat(10), { english: false, dataLanguage: "German" });
  const model = decodeSentenceModel(encodeModel(trained));
  expect(model.abbreviations).toEqual(["abb", "bzw"]);
  expect(model.provenance).toEqual(trained.provenance);
  const sentences = ["Am 9. Oktober kam Abb. Acht bzw. Neun ins Haus.", "Es fehlt eine Abb.", "Die ist weg."];
  expect(texts(sentences.join(" "), model)).toEqual(sentences);
  await expect(trainSentences("no periods")).rejects.toThrow(DataError);
});

test("only boundaries inside a paragraph are scored", async () => {
  const gold = parseParagraphs([["Hi", "It rains.", "Go. Now.", "", "Alone."]], "gold");
  expect(await evaluateSentences(english, gold)).toMatchObject({
    precision: 0.5,
    recall: 0.5,
    sentences: 4,
    paragraphs: 2,
  });
  await expect(evaluateSentences(english, [["One."]])).rejects.toThrow(/no boundary/);
});

test.runIf(hasData()).each(["ud-ewt", "ud-lithuanian"])(
  "boundary F1 beats Intl.Segmenter's on %s",
  async (name) => {
    const read = (split: string) =>
      collect(parseParagraphs(readTexts(dataPath(`${name}/${split}.conllu.gz`)), name));
    const gold = await read("test");
    const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
    const split = (text: string) =>
      Array.from(segmenter.segment(text), ({ index, segment }) => ({
        end: index + segment.trimEnd().length,
      }));
    const peer = await evaluateSentences({ split }, gold);
    const learned = await trainSentences((await read("train")).map((paragraph) => paragraph.join(" ")));
    expect((await evaluateSentences(english, gold)).f1).toBeGreaterThan(peer.f1);
    expect((await evaluateSentences(learned, gold)).f1).toBeGreaterThan(peer.f1);
  },
);
