import { decodeWordVectors } from "@woodchuck/classic";
import { BackendError, encodeModel, Random, TrainingError } from "@woodchuck/core";
import { expect, test } from "vitest";
import { implementations } from "../../test/backends";
import { trainGlove } from "./train";

/** Lines that each keep to the words of one of four topics. */
function topicalLines(count, words = 5) {
  const random = new Random(1);
  return Array.from({ length: count }, (_, line) =>
    Array.from({ length: 10 }, () => `t${line % 4}w${random.below(words)}`).join(" "),
  );
}

function expectTopics(vectors) {
  for (const topic of ["t0", "t1", "t2", "t3"])
    expect(vectors.neighbours(`${topic}w0`, 4).map(({ word }) => word.slice(0, 2))).toEqual(
      Array(4).fill(topic),
    );
}

for (const { name, present, options } of implementations.slice(0, 3)) {
  test.skipIf(!present)(`${name} learns which words keep company`, async () => {
    const vectors = await trainGlove(topicalLines(100), { dim: 32, epochs: 6, ...options });
    expectTopics(decodeWordVectors(encodeModel(vectors)));
  });
}

test("the defaults suit a few lines", async () => {
  const lines = [
    "the cat purrs and sleeps",
    "the kitten purrs and sleeps",
    "a bus stops in town",
    "a tram stops in town",
  ];
  const vectors = await trainGlove(lines);
  const nearest = (word) =>
    vectors
      .neighbours(word, 5)
      .map((neighbour) => neighbour.word)
      .sort()
      .join(" ");
  expect(nearest("cat")).toBe("and kitten purrs sleeps the");
  expect(nearest("bus")).toBe("a in stops town tram");
});

test("its contexts can be sentences or documents", async () => {
  expectTopics(await trainGlove(topicalLines(100), { context: "sentence" }));
  expectTopics(await trainGlove(topicalLines(100), { context: "document", dim: 8, unseenPairs: 5 }));
});

test("threads give the very same vectors, and report all their progress", async () => {
  const lines = topicalLines(4000, 400);
  const events = [];
  const options = { dim: 8, epochs: 2, subsample: 0, minCooccurrence: 0 };
  const shared = await trainGlove(lines, {
    ...options,
    threads: 2,
    onProgress: (event) => events.push(event),
  });
  const { pairs } = shared.provenance.training;
  expect(pairs).toBeGreaterThan(2 ** 18);
  expect(shared.matrix).toEqual((await trainGlove(lines, { ...options, threads: 1 })).matrix);
  expect(events.findLast(({ type }) => type === "progress")).toMatchObject({
    done: 2 * pairs,
    total: 2 * pairs,
  });
  const [first, second] = events.filter(({ type }) => type === "epoch");
  expect(second.loss).toBeLessThan(first.loss);
});

test("says what is wrong", async () => {
  const lines = topicalLines(100);
  await expect(trainGlove(lines, { backend: "webgpu" })).rejects.toThrow(BackendError);
  await expect(trainGlove(lines, { minCooccurrence: 1e6 })).rejects.toThrow("lower `minCooccurrence`");
  await expect(trainGlove(lines, { learningRate: 10 })).rejects.toThrow(TrainingError);
  const controller = new AbortController();
  const onProgress = ({ type }) => type === "epoch" && controller.abort(new Error("enough"));
  await expect(trainGlove(lines, { signal: controller.signal, onProgress })).rejects.toThrow("enough");
});

test("it draws unseen pairs, each at most once, unless told not to", async () => {
  const pairsOf = async (unseenPairs) =>
    (await trainGlove(["a b", "c d"], { unseenPairs })).provenance.training.pairs;
  expect(await pairsOf(0)).toBe(4);
  expect(await pairsOf(10)).toBeGreaterThan(10);
  expect(await pairsOf(10)).toBeLessThanOrEqual(16);
});
