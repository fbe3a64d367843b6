import { MemoryBlockStore, SENTENCE_END, StringTable, UNKNOWN, Utf8Buffer } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeCorpus } from "./encode-corpus";
import { Preprocessor } from "./preprocessor";
import { redact } from "./redact";
import { TypeCache } from "./type-cache";

test.each([
  ["mail ana.o'neil+shop@mail.example.org.", "mail _email_ ."],
  ["root@localhost, taro＠example.jp or jane%40corp.example", "_email_ , _email_ or _email_"],
  ["a\u200b 41\u200b11\u200d\u{e0020}11\u00ad1\u200b b", "a\u200b _digits_ \u200b b"],
  ["to an\u200bn\u2060@\u200bexam\u00adple.org now", "to _email_ now"],
  ["090ー1234ー5678", "_digits_"],
  ["<józef@przykład.example>", "< _email_ >"],
  ["card 4111 1111 1111 1111 lost", "card _digits_ lost"],
  ["call +1 (555) 010-0199 or 06.12.34.56.78", "call + _digits_ or _digits_"],
  ["order AB1234567X, ٠١٢٣٤٥", "order AB _digits_ X, _digits_"],
  ["in 2027 I paid 12.50 @ the shop", "in 2027 I paid 12.50 @ the shop"],
])("redacting %s", (text, expected) => {
  expect(redact(text).replace(/ +/g, " ").trim()).toBe(expected);
});

test("the digits of every script are redacted", () => {
  const digits = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code)).filter((one) =>
    /\p{Nd}/u.test(one),
  );
  expect(new Set(digits.map((digit) => redact(digit.repeat(5))))).toEqual(new Set([" _digits_ "]));
});

test.each(["a", "1", "a.", "a@", "1 ", "@"])("redaction gets through two megabytes of %j", (unit) => {
  expect(redact(`${unit.repeat(2e6 / unit.length)} x@example.org`)).not.toContain("example");
});

test("spellings that look the same get one id, and unseen words none", () => {
  const preprocessor = new Preprocessor({ lowercase: true });
  const words = new StringTable();
  expect([...preprocessor.encode("Café isn't CAFE\u0301 isn’t", words, true).view()]).toEqual([0, 1, 0, 1]);
  expect([...preprocessor.encode("tea café", words).view()]).toEqual([UNKNOWN, 0]);
});

test("lines and passages both end sentences", async () => {
  const corpus = await encodeCorpus(["b a\n\na", "a b"], new Preprocessor(), new MemoryBlockStore(), {});
  expect([...corpus.block(0)]).toEqual([0, 1, SENTENCE_END, 1, SENTENCE_END, 1, 0, SENTENCE_END]);
});

const anySettings = fc
  .tuple(
    fc.constantFrom(
      ...["words", "whitespace", "treebank", "chars", "segmenter"].map((tokenizer) => ({ tokenizer })),
      { pattern: String.raw`\p{L}+|\d+` },
    ),
    fc.record({
      normalize: fc.constantFrom("nfc", "nfd", "nfkc", "nfkd", "none"),
      stemmer: fc.constantFrom("none", "porter", "french"),
      ...Object.fromEntries(
        ["lowercase", "foldCase", "stripAccents", "straightenQuotes", "numberClass", "redact"].map((name) => [
          name,
          fc.boolean(),
        ]),
      ),
    }),
  )
  .map(([tokenizer, others]) => ({ ...tokenizer, ...others }));
const anyText = fc.string({
  unit: fc.constantFrom(...` ".’İßΣﬁ½é\u0301\u0323田ｶﾞ한ㄱㅏ\u1161🚲≠7`, "cats", "a@b.c", "12345"),
});

test("a model's ids are those of the tokens that `tokenize` shows", () => {
  fc.assert(
    fc.property(anySettings, anyText, (settings, text) => {
      const preprocessor = new Preprocessor(settings);
      const words = new StringTable();
      const learned = [...preprocessor.encode(text, words, true).view()];
      expect(learned.map((id) => words.at(id))).toEqual(
        preprocessor.tokenize(text).map((token) => token.text),
      );
      expect([...preprocessor.encode(text, words).view()]).toEqual(learned);
    }),
    { numRuns: 1000 },
  );
});

test("ASCII texts, which take a short cut, give the same tokens among any others", () => {
  const ascii = fc.string({
    unit: fc.oneof(fc.string({ unit: "binary-ascii" }), fc.constantFrom("A@B.c", "x%40y", "12345")),
  });
  fc.assert(
    fc.property(anySettings, fc.array(fc.oneof(ascii, anyText)), (settings, texts) => {
      const [preprocessor, words] = [new Preprocessor(settings), new StringTable()];
      for (const text of texts) {
        const encoded = Array.from(preprocessor.encode(text, words, true).view(), (id) => words.at(id));
        expect(encoded).toEqual(preprocessor.tokenize(text).map((token) => token.text));
      }
    }),
    { numRuns: 200 },
  );
});

test("offsets lead back to the original, whatever came before the token", () => {
  fc.assert(
    fc.property(anySettings, anyText, (settings, before) => {
      const tokens = new Preprocessor(settings).tokenize(`${before} x`);
      expect(tokens.at(-1)).toEqual({ text: "x", start: before.length + 1, end: before.length + 2 });
      for (const { start, end } of tokens) expect(end).toBeGreaterThan(start);
    }),
    { numRuns: 2000 },
  );
});

test("a rewritten token covers what it replaced", () => {
  const text = "STRAẞE cafe\u0301s ﬁne a@b.example 1 234 567, 3.5";
  const settings = { foldCase: true, stripAccents: true, redact: true, numberClass: true, stemmer: "porter" };
  const tokens = new Preprocessor(settings).tokenize(text);
  expect(tokens.map((token) => `${text.slice(token.start, token.end)}>${token.text}`).join("|")).toBe(
    "STRAẞE>strass|cafe\u0301s>cafe|ﬁne>fine|a@b.example>_email_|1 234 567>_digits_|,>,|3.5>_number_",
  );
});

test("no setting lets an address or a long number through redaction", () => {
  fc.assert(
    fc.property(anySettings, (settings) => {
      const words = new StringTable();
      const text = "to Zoë.o’Neiŀ@Straße.example to ４１１１ 1111-22 to";
      new Preprocessor({ ...settings, redact: true }).encode(text, words, true);
      const learned = Array.from({ length: words.size }, (_, id) => words.at(id));
      expect(learned.filter((word) => !/^[to▁]+$/.test(word))).toEqual(["_email_", "_digits_"]);
    }),
    { numRuns: 500 },
  );
});

test("a word that was unknown is found once the table has it", () => {
  const preprocessor = new Preprocessor({ stemmer: "porter" });
  const words = new StringTable();
  expect([...preprocessor.encode("cats", words).view()]).toEqual([UNKNOWN]);
  words.add("cat");
  expect([...preprocessor.encode("cats", words).view()]).toEqual([0]);
});

test("a type is worked out once, until the cache is full", () => {
  const computed = [];
  const cache = new TypeCache((token) => computed.push(token) - 1, 3);
  const text = new Utf8Buffer().write("ababca");
  expect([0, 1, 2, 3, 4, 5].map((at) => cache.lookUp(text, at, at + 1))).toEqual([0, 1, 0, 1, 2, 3]);
  expect(computed).toEqual(["a", "b", "c", "a"]);
});

test("rare words share an id in a corpus", async () => {
  const corpus = await encodeCorpus(
    "a b a c\r\n",
    new Preprocessor({ rareClass: true }),
    new MemoryBlockStore(),
    {},
  );
  expect([...corpus.wordIds]).toEqual([0, 1, 1]);
  expect(corpus.vocabulary.wordAt(1)).toBe("_rare_");
});

test("five digits of any script are redacted", () => {
  const characters = Array.from({ length: 0x20000 }, (_, point) => String.fromCodePoint(point));
  const digits = characters.filter((character) => /\p{Nd}/u.test(character));
  const runs = digits.map((digit) => Array(5).fill(digit).join(" - "));
  expect(new Set(runs.map(redact))).toEqual(new Set([" _digits_ "]));
});
