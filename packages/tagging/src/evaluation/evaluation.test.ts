import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { dataPath, hasData } from "#testing";
import { trainHmm } from "../hmm/train";
import { evaluateTagger } from "./evaluate";
import { scoreTags } from "./tally";

const score = (gold: string, given: string, strict = false) =>
  scoreTags([gold.split(" ")], [given.split(" ")], { strict });
const sentence = (words: string, tags: string) => ({ words: words.split(" "), tags: tags.split(" ") });

test("an I tag opens a span for conlleval, but not strictly", () => {
  const tags = ["O B-LOC I-LOC B-ORG", "O I-LOC I-LOC I-ORG"] as const;
  expect(score(...tags).spans).toMatchObject({ f1: 1, scoring: "conlleval" });
  expect(score(...tags, true).spans).toMatchObject({ f1: 0, scoring: "strict" });
});

test("one long span matches neither of two short ones", () => {
  expect(score("B-ORG E-ORG B-ORG E-ORG", "B-ORG I-ORG I-ORG E-ORG").f1).toBe(0);
});

test.skipIf(!hasData())("the scores are conlleval's", () => {
  const read = (name: string) => readFileSync(dataPath(`conlleval/${name}`), "utf8").trim();
  const sentences = read("output.txt")
    .split(/\n\s*\n/)
    .map((rows) => rows.split("\n").map((row) => row.split(" ")));
  const column = (at: number) => sentences.map((rows) => rows.map((row) => row[at]));
  const { tokens, accuracy, spans } = scoreTags(column(2), column(3));
  const rates = ({ precision, recall, f1 }) => [precision, recall, f1].map((rate) => (100 * rate).toFixed(2));
  const ours = [
    tokens,
    spans.support,
    spans.predicted,
    spans.correct,
    (100 * accuracy).toFixed(2),
    ...rates(spans),
  ];
  for (const type of spans.perType) ours.push(...rates(type), type.predicted);
  expect(ours.map(String)).toEqual(read("result.txt").match(/(?<!FB)\d[\d.]*(?<!\.)/g));
});

test("unknown words, the baseline and confusions are counted", async () => {
  const model = await trainHmm([sentence("a b", "X Y"), sentence("a b b", "X Y Y")]);
  const notes: string[] = [];
  const onProgress = (event) => event.type === "note" && notes.push(event.message);
  expect(await evaluateTagger(model, [sentence("a b c", "X Y __proto__")], { onProgress })).toMatchObject({
    accuracy: 2 / 3,
    unknownAccuracy: 0,
    unknownTokens: 1,
    baseline: { accuracy: 2 / 3 },
    confusions: [{ gold: "__proto__", predicted: "Y", count: 1, examples: ["c"] }],
  });
  expect(notes).toEqual(['1 word has a tag that the model never saw: "__proto__"']);
});

test("test data may be in another scheme than the training data", async () => {
  const model = await trainHmm([sentence("in New York", "O B-LOC I-LOC")]);
  const scores = await evaluateTagger(model, [sentence("in New York", "O B-LOC L-LOC")], { strict: true });
  expect(scores).toMatchObject({ accuracy: 1, f1: 1, unknownAccuracy: null });
});
