import { scratchFolder } from "#testing";
import { beforeAll, expect, test } from "vitest";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const corpus = write("corpus.txt", "low slow glow\n".repeat(3));
const model = path("bpe.wck");
let trained;

beforeAll(() => {
  trained = woodchuck(["train", "bpe", corpus, "-o", model, "--special-tokens", "<s>,</s>", "--json"]).json();
});

test("trains, inspects and scores a tokenizer", () => {
  expect(trained).toMatchObject({ kind: "bpe", tokens: 264, merges: 6, special: ["<s>", "</s>"] });
  expect(woodchuck(["inspect", model, "--json"]).json()).toMatchObject({ family: "tokenizer", tokens: 264 });
  expect(woodchuck(["eval", model, corpus, "--json"]).json()).toMatchObject({
    tokens: 9,
    bytesPerToken: 13 / 3,
  });
});

test("predict gives ids, and decode gives the lines back", () => {
  const input = "<s>glow ñ9\n\n\tlow€\n";
  for (const flags of [[], ["--json"], ["--json", "--explain"]]) {
    const { stdout } = woodchuck(["predict", model, ...flags], { input });
    expect(woodchuck(["decode", model], { input: stdout }).stdout).toBe(input);
  }
  const explained = woodchuck(["predict", model, "--json", "--explain"], { input: "<s> slow" }).json();
  expect(explained).toMatchObject({
    tokens: ["<s>", "Ġslow"],
    offsets: [
      [0, 3],
      [3, 8],
    ],
  });
});

test.each(["tokenizer.json", "tokenizer.json.gz", "unnamed"])("an export to %s works as a model", (name) => {
  expect(woodchuck(["export", model, "--format", "tokenizer-json", "-o", path(name)]).status).toBe(0);
  const ids = (file) => woodchuck(["predict", file, "--json"], { input: "slow</s>" }).json().ids;
  expect(ids(path(name))).toEqual(ids(model));
});

test("mistakes get one line", () => {
  expect(failure(["decode", model], { input: "1\n2 x\n" })).toBe(
    '1 woodchuck: standard input, line 2: "x" is not a token id\n',
  );
  expect(failure(["predict", model, "--truncate"], { input: "low" })).toMatch(
    /^2 woodchuck: --truncate needs/,
  );
  expect(failure(["inspect", write("other.json", '{"model": {"type": "WordPiece"}}')])).toMatch(
    /^1 woodchuck: .*other.json: the tokenizer uses the model "WordPiece", .*\n$/,
  );
  expect(
    failure(["export", write("vectors.txt", "a 1 2\n"), "--format", "tokenizer-json", "-o", path("x.json")]),
  ).toMatch(/^2 .*needs a tokenizer\n$/);
});
