import { MemoryBlockStore, SENTENCE_END, StringTable } from "@woodchuck/core";
import { trainBpe } from "@woodchuck/text";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CORPUS, vocabularyOf } from "../../../test/language";
import { encodeLanguageCorpus } from "./language-corpus";
import { LanguageVocabulary } from "./language-vocabulary";
import { SpellingModel } from "./spelling-model";

const tokensOf = (vocabulary) => Array.from({ length: vocabulary.size }, (_, id) => vocabulary.tokenAt(id));
const split = (vocabulary, text) => Array.from(vocabulary.encode(text), (id) => vocabulary.tokenAt(id));
const bpe = await trainBpe([CORPUS.repeat(3)], { vocabSize: 270 });

test("the markers come first, and then the words from the most frequent", async () => {
  const { vocabulary, corpus } = await encodeLanguageCorpus(
    ["b a a\n\n \nc a b\r\n"],
    new MemoryBlockStore(),
  );
  expect(tokensOf(vocabulary)).toEqual(["<unk>", "<s>", "</s>", "a", "b", "c"]);
  expect([...corpus.vocabulary.counts]).toEqual([0, 0, 2, 3, 2, 1]);
  const ids = Array.from(corpus.block(0), (id) => (id === SENTENCE_END ? 2 : corpus.wordIds[id]));
  expect(ids).toEqual([4, 3, 3, 2, 5, 3, 4, 2]);
});

test("a minimum count, a size or a list chooses the words", async () => {
  const words = async (options) =>
    tokensOf(await vocabularyOf("<unk> <unk> <unk> a a a b b c", options)).slice(3);
  expect(await words({ minCount: 2 })).toEqual(["a", "b"]);
  expect(await words({ vocabSize: 1 })).toEqual(["a"]);
  expect(await words({ vocabulary: ["Z", "c", "</s>", "A"], lowercase: true })).toEqual(["a", "c", "z"]);
  await expect(words({ vocabulary: ["a"], minCount: 2 })).rejects.toThrow(/cannot go with/);
  await expect(words({ vocabulary: ["ice cream"] })).rejects.toThrow(/without white space/);
  await expect(vocabularyOf("<s> </s>\n")).rejects.toThrow(/no words/);
});

test.each(["words", "whitespace", "treebank", "chars", "segmenter", bpe])(
  "every tokenizer keeps <unk> whole and skips sentence markers (%#)",
  async (tokenizer) => {
    const vocabulary = await vocabularyOf(`${CORPUS}<s> red <unk> </s>`, { tokenizer });
    expect(tokensOf(vocabulary).filter((token) => /[<>]/.test(token))).toHaveLength(3);
    expect(split(vocabulary, "<s> red fox </s>")).toEqual(split(vocabulary, "red fox"));
    expect(vocabulary.decode(vocabulary.encode("red <unk> sits"))).toBe("red <unk> sits");
  },
);

test("no text encodes as a sentence marker, except by ending a line", async () => {
  const pieces = fc.constantFrom(
    "<s>",
    "</s>",
    "<S>",
    "<unk>",
    "<",
    "s",
    ">",
    " ",
    "\u00a0",
    "\n",
    "\r",
    "é",
  );
  for (const options of [
    {},
    { tokenizer: "whitespace" },
    { pattern: "\\S+", lowercase: true },
    { tokenizer: bpe },
  ]) {
    const vocabulary = await vocabularyOf("a\u00a0<s> s", options);
    const property = fc.property(fc.string({ unit: pieces }), (text) => {
      const ids = [...vocabulary.encodeLines(`${text}\n`).ids];
      expect(ids).not.toContain(vocabulary.startId);
      expect(ids.filter((id) => id === vocabulary.endId)).toHaveLength(text.split("\n").length);
    });
    fc.assert(property);
  }
});

test("text split at white space is left as it is, and other text is redacted", async () => {
  const text = "mail ann@example.org 123456 isn’t a<unk>";
  expect(split(await vocabularyOf(text, { tokenizer: "whitespace" }), text)).toEqual(text.split(" "));
  expect(split(await vocabularyOf(text), text).join(" ")).toBe("mail _email_ _digits_ isn't a <unk>");
  expect(tokensOf(await vocabularyOf(text, { redact: false }))).toContain("123456");
});

test("unknown words fall into classes, also after saving", async () => {
  const { vocabulary, corpus } = await encodeLanguageCorpus(
    ["__proto__ __proto__ 12 Éva Bo odd"],
    new MemoryBlockStore(),
    { minCount: 2, unknownClasses: true },
  );
  expect([...corpus.vocabulary.counts]).toEqual([1, 0, 1, 1, 2, 2]);
  const loaded = LanguageVocabulary.fromSaved(vocabulary.toSaved());
  expect(split(loaded, "3.5 Ülo constructor __proto__").join(" ")).toBe(
    "<unk:number> <unk:capital> <unk> __proto__",
  );
  expect([0, 1, 2, 3, 4, 5].filter((id) => loaded.isUnknown(id))).toEqual([0, 3, 4]);
});

test("unknown words never join the vocabulary, however many there are", async () => {
  const vocabulary = await vocabularyOf(CORPUS, { redact: false });
  const first = vocabulary.encodeLines("red owl");
  vocabulary.encode(Array.from({ length: 30_000 }, (_, n) => `w${n}`.padEnd(80, "x")).join(" "));
  expect(vocabulary.idOf("owl")).toBe(-1);
  expect(vocabulary.encodeLines("red owl")).toEqual(first);
  expect(vocabulary.toSaved().arrays["words.offsets"]).toHaveLength(10);
});

test.each([
  ["words", "She said, \"It isn't the dogs' well-known (old) bone: $3.50!\""],
  ["treebank", "She said, \"It isn't Ann's.\""],
  ["chars", "two  spaces, 👩‍👩‍👧 é"],
  ["segmenter", "今日は晴れです。"],
  [bpe, "red ñ€ fox"],
])("decoding gives the text back (%#)", async (tokenizer, text) => {
  const vocabulary = await vocabularyOf(text, { tokenizer });
  expect(vocabulary.decode(vocabulary.encodeLines(text).ids)).toBe(text);
});

test("the probabilities of spellings sum to 1 at most, and favour the language's own", () => {
  const words = new StringTable();
  for (let n = 0; n < 512; n++) words.add(n.toString(2).replaceAll("0", "a").replaceAll("1", "b"));
  const model = new SpellingModel(words, 0);
  const of = (word) => 10 ** model.log10Probability(new TextEncoder().encode(word));
  let total = 0;
  for (let n = 2; n < 2 ** 15; n++)
    total += of(n.toString(2).slice(1).replaceAll("0", "a").replaceAll("1", "b"));
  expect(total).toBeGreaterThan(0.75);
  expect(total).toBeLessThan(1);
  expect(of("bab")).toBeGreaterThan(1000 * of("bqb"));
});
