import { decodeWordVectors } from "@woodchuck/classic";
import { DataError, encodeModel, Random, TrainingError } from "@woodchuck/core";
import { describe, expect, test } from "vitest";
import { implementations } from "../../test/backends";
import { trainSkipgram } from "./train";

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

test("the end of a very long line is trained too", async () => {
  const line = `${topicalLines(4000).join(" ")} ${"salt pepper spice ".repeat(100)}`;
  expect((await trainSkipgram([line], { ...small, epochs: 5 })).similarity("salt", "pepper")).toBeGreaterThan(
    0.8,
  );
});

test("too little text, and a rate that diverges, give errors and no model", async () => {
  await expect(trainSkipgram([""])).rejects.toThrow(DataError);
  await expect(trainSkipgram(["a b c"])).rejects.toThrow("lower `minCount`");
  await expect(trainSkipgram(["a", "b"], { minCount: 1 })).rejects.toThrow("every line has one word");
  await expect(trainSkipgram(topicalLines(800), { ...small, learningRate: 10 })).rejects.toThrow(
    TrainingError,
  );
});
