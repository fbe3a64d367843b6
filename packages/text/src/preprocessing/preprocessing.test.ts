import { Checksum, MemoryBlockStore, SENTENCE_END, StringTable, UNKNOWN } from "@woodchuck/core";
import { expect, test } from "vitest";
import { encodeCorpus } from "./encode-corpus";
import { Preprocessor } from "./preprocessor";
import { redact } from "./redact";

test.each([
  ["mail ana.o'neil+shop@mail.example.org.", "mail _email_ ."],
  ["<józef@przykład.example>", "< _email_ >"],
  ["card 4111 1111 1111 1111 lost", "card _digits_ lost"],
  ["call +1 (555) 010-0199 or 06.12.34.56.78", "call + _digits_ or _digits_"],
  ["order AB1234567X, ٠١٢٣٤٥", "order AB _digits_ X, _digits_"],
  ["in 2027 I paid 12.50 @ the shop", "in 2027 I paid 12.50 @ the shop"],
])("redacting %s", (text, expected) => {
  expect(redact(text).replace(/ +/g, " ").trim()).toBe(expected);
});

test.each(["a", "1", "a.", "a@", "1 ", "@"])("redaction gets through two megabytes of %j", (unit) => {
  expect(redact(`${unit.repeat(2e6 / unit.length)} x@example.org`)).not.toContain("example");
});

test("spellings that look the same get one id, and unseen words none", () => {
  const preprocessor = new Preprocessor({ lowercase: true });
  const words = new StringTable();
  expect([...preprocessor.encode("Café isn't CAFE\u0301 isn’t", words, new Checksum()).view()]).toEqual([
    0, 1, 0, 1,
  ]);
  expect([...preprocessor.encode("tea café", words).view()]).toEqual([UNKNOWN, 0]);
});

test("lines and passages both end sentences", async () => {
  const { corpus } = await encodeCorpus(["b a\n\na", "a b"], new Preprocessor(), new MemoryBlockStore(), {});
  expect([...corpus.block(0)]).toEqual([0, 1, SENTENCE_END, 1, SENTENCE_END, 1, 0, SENTENCE_END]);
});
