import { decodeWordVectors, importWord2vec } from "@woodchuck/classic";
import { DataError, encodeModel, Random, TrainingError } from "@woodchuck/core";
import { describe, expect, test } from "vitest";
import { implementations } from "../../test/backends";
import { trainCbow } from "../cbow/train";
import { trainSkipgram } from "../skipgram/train";

const TOPICS = 8;

/** Lines that each keep to the ten words of one topic. */
function topicalLines(count) {
  const random = new Random(1);
  return Array.from({ length: count }, (_, line) =>
    Array.from({ length: 10 }, () => `t${line % TOPICS}w${random.below(10)}`).join(" "),
  );
}

function expectTopics(vectors) {
  for (let topic = 0; topic < TOPICS; topic++) {
    expect(vectors.neighbours(`T${topic}w0`, 9).map(({ word }) => word.split("w")[0])).toEqual(
      Array(9).fill(`t${topic}`),
    );
  }
}

const small = { dim: 16, subsample: 0, epochs: 2 };

for (const { name, present, options } of implementations) {
  test.skipIf(!present)(`${name} learns which words keep company`, async () => {
    expectTopics(
      decodeWordVectors(encodeModel(await trainSkipgram(topicalLines(800), { ...small, ...options }))),
    );
  });

  test.skipIf(!present)(`${name} learns it by CBOW, and keeps it in continued training`, async () => {
    const from = await trainCbow(topicalLines(800), { ...small, ...options, epochs: 4 });
    expectTopics(await trainCbow(topicalLines(80), { ...small, ...options, from }));
  });
}

describe("on threads", () => {
  const lines = topicalLines(40_000);

  test("it learns as much, and reports all its progress", async () => {
    const events = [];
    expectTopics(
      await trainSkipgram(lines, { ...small, threads: 4, onProgress: (event) => events.push(event) }),
    );
    expect(events.findLast(({ type }) => type === "progress")).toMatchObject({
      stage: "training",
      done: 800_000,
      total: 800_000,
    });
  });

  test("it can be cancelled", async () => {
    const controller = new AbortController();
    const onProgress = ({ stage, done }) => stage === "training" && done > 0 && controller.abort();
    await expect(
      trainSkipgram(lines, { epochs: 1000, threads: 2, onProgress, signal: controller.signal }),
    ).rejects.toThrow("aborted");
  });
});

test("a seed fixes the result on one thread", async () => {
  const train = async (seed) =>
    (await trainSkipgram(topicalLines(100), { ...small, threads: 1, seed })).matrix;
  expect(await train(3)).toEqual(await train(3));
  expect(await train(3)).not.toEqual(await train(4));
});

test("too little text, and a rate that diverges, give errors and no model", async () => {
  await expect(trainSkipgram([""])).rejects.toThrow(DataError);
  await expect(trainSkipgram(["a b c"], { minCount: 5 })).rejects.toThrow("lower `minCount`");
  await expect(trainSkipgram(["a", "b"], { minCount: 1 })).rejects.toThrow("every line has one word");
  await expect(trainSkipgram(topicalLines(800), { ...small, learningRate: 10 })).rejects.toThrow(
    TrainingError,
  );
});

test("the settings chosen for a text are noted and recorded", async () => {
  const notes = [];
  const onProgress = ({ type, message }) => type === "note" && notes.push(message);
  const { options } = (await trainCbow(topicalLines(40), { subsample: 0.01, onProgress })).provenance;
  expect(options).toMatchObject({ dim: 100, minCount: 1, subsample: 0.01, epochs: 50 });
  expect(notes).toContain("chosen for this text: epochs 50, minimum count 1");
});

describe.each([trainSkipgram, trainCbow])("%o", (train) => {
  const copy = (model) => decodeWordVectors(encodeModel(model));
  const newText = topicalLines(800)
    .filter((line) => /^t[0-3]/.test(line))
    .map((line) => line.replaceAll("t1w9", "fresh"));

  test("the end of a very long line is trained too", async () => {
    const line = `${topicalLines(4000).join(" ")} ${"salt pepper spice ".repeat(100)}`;
    expect((await train([line], { ...small, epochs: 5 })).similarity("salt", "pepper")).toBeGreaterThan(0.8);
  });

  test("n-grams give an unseen word the company of those spelt like it", async () => {
    const lines = topicalLines(800).map((line) => line.replaceAll("t2", "𠮷野家"));
    const vectors = copy(
      await train(lines, { ...small, epochs: 5, subwords: true, tokenizer: "whitespace" }),
    );
    expect(vectors.neighbours("𠮷野家wx", 10).filter(({ word }) => word.startsWith("𠮷"))).toHaveLength(10);
    expect(vectors.vector("qqq")).toBeUndefined();
  });

  test.each([false, true])("it goes on from a model, with subwords %s", async (subwords) => {
    const from = copy(await train(topicalLines(800), { ...small, epochs: 5, subwords, numberClass: true }));
    const vectors = copy(await train(newText, { from, subsample: 0, epochs: 5 }));
    expect(vectors.size).toBe(from.size + 1);
    expect(vectors.neighbours("fresh", 1)[0].word).toMatch(/^t1/);
    expect(vectors.vector("t7w0")).toEqual(from.vector("t7w0"));
    expect(vectors.vector("t0w0")).not.toEqual(from.vector("t0w0"));
    expect(vectors.preprocessor.settings).toEqual(from.preprocessor.settings);
    expect(vectors.vector("t7wx") !== undefined).toBe(subwords);
    await expect(train(newText, { from, dim: 3 })).rejects.toThrow("`dim` is fixed");
  });

  test("it goes on from an imported file, whose order stays", async () => {
    const from = await importWord2vec([new TextEncoder().encode("2 2\nZoo 1 0\nt0w0 0 1\n")]);
    const vectors = await train(["Zoo t0w0 New New"], { from });
    expect([0, 1, 2].map((id) => vectors.wordAt(id))).toEqual(["Zoo", "t0w0", "New"]);
  });
});

test("a model's phrases are joined in the new text too", async () => {
  const lines = topicalLines(400).map((line, index) => (index % 8 ? line : `${line} new york`));
  const from = await trainCbow(lines, { ...small, phraseList: ["new york"] });
  expect(from.vector("new_york")).toBeDefined();
  const vectors = await trainCbow(["t0w0 new york t0w1"], { from, subsample: 0 });
  expect(vectors.size).toBe(from.size);
  expect(vectors.vector("new_york")).not.toEqual(from.vector("new_york"));
});
