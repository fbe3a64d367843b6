import { expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();

test("cbow learns n-grams, and goes on from its model", () => {
  const [first, second] = [path("first.wck"), path("second.wck")];
  const text = write("old.txt", "the kitten purrs softly\na tramway stops here\n".repeat(200));
  expect(woodchuck(["train", "cbow", text, "-o", first, "--subwords", "--dim", "10"]).status).toBe(0);
  const more = ["train", "cbow", write("new.txt", "the lion purrs\n"), "-o", second, "--from", first];
  expect(woodchuck([...more, "--json"]).json()).toMatchObject({
    words: 9,
    dim: 10,
    newWords: 1,
    ngrams: expect.any(Number),
  });
  expect(woodchuck(["similar", second, "kittens", "--json"]).json().neighbours[0].word).toBe("kitten");
  expect(failure([...more, "--dim", "5"])).toContain("--dim is fixed by the model");
});

test("a model that does not redact takes new text only when asked to keep its addresses", () => {
  const text = write("mail.txt", "write to ann@example.org today\n");
  expect(woodchuck(["train", "cbow", text, "-o", path("open.wck"), "--no-redact"]).status).toBe(0);
  const more = ["train", "cbow", text, "-o", path("more.wck"), "--from", path("open.wck")];
  expect(failure(more)).toMatch(/^2 .*does not redact.*--no-redact/);
  expect(woodchuck([...more, "--no-redact"]).status).toBe(0);
});

test("an option that would be ignored is refused", () => {
  const train = ["train", "cbow", write("few.txt", "a few words\n"), "-o", path("few.wck")];
  expect(failure([...train, "--min-subword", "2"])).toContain("--min-subword goes only with --subwords");
  expect(failure([...train, "--phrase-threshold", "0.3"])).toContain("goes only with --phrases");
});
