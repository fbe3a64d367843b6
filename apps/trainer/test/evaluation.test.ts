import { beforeAll, expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const table = (name, rows) => write(name, `text,label\n${rows.join("\n")}\n`);
// Only the order of the words tells the labels apart.
const news = (from, count) =>
  Array.from({ length: count }, (_, at) =>
    at % 2 ? `man bites dog ${from + at},news` : `dog bites man ${from + at},routine`,
  );
const train = table("train.csv", news(0, 60));
const held = table("test.csv", [...news(100, 30), "Dog  bites MAN 0,news"]);
const model = path("news.wck");

beforeAll(() => expect(woodchuck(["train", "logreg", train, "-o", model]).status).toBe(0));

test("eval shows a labelled confusion matrix, and the overlap with the training data", () => {
  const { stdout } = woodchuck(["eval", model, held, "--train", train]);
  expect(stdout).toMatch(/predicted ↓ +gold → +news +routine\nnews +15 +0\nroutine +1 +15\n/);
  expect(stdout).toContain('1 of 31 test examples\n  "Dog  bites MAN 0"');
  expect(stdout).toContain("without the 1 in the training data: accuracy 100.0%");
});

test("eval warns when the test data may be the training data", () => {
  expect(woodchuck(["eval", model, train]).stderr).toContain("trained on just as many examples");
});

test("with many labels, eval lists the commonest confusions", () => {
  const many = table("many.csv", [
    ...news(0, 2),
    ...Array.from({ length: 300 }, (_, at) => `man bites dog,topic${at}`),
  ]);
  const { stdout } = woodchuck(["eval", model, many]);
  expect(stdout).toMatch(/commonest confusions:\ngold +predicted +examples\ntopic0 +news +1\n/);
  expect(stdout.split("\n").length).toBeLessThan(50);
});

test("compare with one kind cross-validates it", () => {
  expect(woodchuck(["compare", train, "logreg", "--folds", "3"]).stdout).toMatch(
    /over 3 folds.*\nmean +100.0%.*\nminimum +100.0%.*\nmaximum +100.0%/,
  );
});

test("a kind's own settings outrank the shared flags", () => {
  const { stdout } = woodchuck(["compare", train, "logreg", "logreg:order=2,no-lowercase", "--order", "1"]);
  expect(stdout).toMatch(/logreg:order=2,no-lowercase leads logreg by .* unlikely to be chance/);
});

test("compare takes saved models and a fixed split", () => {
  const { standings } = woodchuck([
    "compare",
    train,
    "logreg:order=1",
    model,
    "--test",
    held,
    "--json",
  ]).json();
  expect(standings).toMatchObject([
    { name: model, accuracy: 30 / 31, overlap: { count: 1 } },
    { name: "logreg:order=1", behindBest: { significant: true } },
  ]);
});

test.each([
  [["skipgram"], /^2 .*"skipgram" is no model file and no kind of classifier; the kinds are .*logreg.*\n$/],
  [["logreg:ordr=1"], /^2 .*in "logreg:ordr=1": unknown option .*\n$/],
  [["logreg", "logreg"], /^2 .*named twice\n$/],
  [["logreg", model], /^2 .*already trained.*--test data\n$/],
  [[model, "--order", "1"], /^2 .*none of these classifiers takes --order\n$/],
  [["logreg", "--test", held, "--folds", "3"], /^2 .*--folds is for cross-validation.*\n$/],
  [["logreg", "--folds", "61"], /^1 .*61 folds need at least 61 examples, not 60\n$/],
])("a wrong call of compare prints one line: %#", (args, message) => {
  expect(failure(["compare", train, ...args, "-q"])).toMatch(message);
});
