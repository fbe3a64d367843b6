import { encodeModel, type ProgressEvent, Random, type TaggedSentence } from "@woodchuck/core";
import { describe, expect, it } from "vitest";
import { dataPath, hasData } from "#testing";
import { evaluateTagger } from "../evaluation/evaluate";
import { decodeTagger } from "../loaders";
import { readTagged } from "../node/readers/read-tagged";
import { trainCrf } from "./train";

function sentence(line: string): TaggedSentence {
  const tokens = line.split(" ").map((token) => token.split("/"));
  return { words: tokens.map(([word]) => word), tags: tokens.map(([, tag]) => tag) };
}

const FEW = ["the/D dog/N can/V run/V", "a/D can/N fell/V", "dogs/N run/V", "the/D run/N ended/V"].map(
  sentence,
);

/** Word `wN` has tag `TN`, except that a share `noise` of the tags are drawn at random. */
function synthetic(
  seed: number,
  sentences: number,
  length: number,
  tagCount: number,
  noise = 0,
): TaggedSentence[] {
  const random = new Random(seed);
  return Array.from({ length: sentences }, () => {
    const ids = Array.from({ length }, () => random.below(tagCount));
    return {
      words: ids.map((id) => `w${id}`),
      tags: ids.map((id) => `T${random.float() < noise ? random.below(tagCount) : id}`),
    };
  });
}

describe("trainCrf", () => {
  it("learns four sentences, and tags alike after saving", async () => {
    const tagger = await trainCrf(FEW);
    for (const { words, tags } of FEW) expect(tagger.bestTags({ words })).toEqual(tags);
    expect(decodeTagger(encodeModel(tagger)).tag("a dog fell")).toEqual(tagger.tag("a dog fell"));
  });

  it("trains on a single word", async () => {
    expect((await trainCrf([sentence("a/X")])).tag("b a")).toMatchObject({
      tags: ["X", "X"],
      confidences: [1, 1],
    });
  });

  it("stays finite without any penalty", async () => {
    const tagger = await trainCrf(FEW, { l2: 0, tolerance: 0, epochs: 100 });
    expect(Math.min(...tagger.tag(FEW[0]).confidences)).toBeGreaterThan(0.99);
  });

  it("gives the same weights on any number of threads", async () => {
    const data = synthetic(1, 3000, 12, 7, 0.2);
    const notes: ProgressEvent[] = [];
    const onProgress = (event: ProgressEvent) => event.type === "note" && notes.push(event);
    const train = async (threads: number) =>
      (await trainCrf(data, { threads, tolerance: 0, epochs: 5, onProgress })).toSaved().arrays;
    expect(await train(3)).toEqual(await train(1));
    expect(notes).toEqual([]);
  });

  it("makes a smaller model with an L1 penalty", async () => {
    const data = synthetic(2, 100, 10, 8, 0.1);
    const [plain, sparse] = [await trainCrf(data), await trainCrf(data, { l1: 1 })];
    expect(encodeModel(sparse).length).toBeLessThan(encodeModel(plain).length / 2);
    expect((await evaluateTagger(sparse, synthetic(3, 20, 10, 8))).accuracy).toBeGreaterThan(0.97);
  });

  it("keeps the epoch that is best on held-out data, which may have other tags", async () => {
    const data = synthetic(4, 60, 10, 8, 0.4);
    const options = { l2: 0.001, tolerance: 0 };
    const stopped = await trainCrf(data, { ...options, dev: synthetic(5, 90, 10, 9, 0.4) });
    const { epochsRun, bestEpoch } = stopped.provenance.training as { epochsRun: number; bestEpoch: number };
    expect(epochsRun).toBe(bestEpoch + 3);
    expect(stopped.toSaved().arrays).toEqual(
      (await trainCrf(data, { ...options, epochs: bestEpoch })).toSaved().arrays,
    );
  });

  it("stops when it is cancelled", async () => {
    const controller = new AbortController();
    const onProgress = ({ type }: ProgressEvent) => type === "epoch" && controller.abort(new Error("enough"));
    await expect(trainCrf(FEW, { onProgress, signal: controller.signal })).rejects.toThrow("enough");
  });

  it("handles 500 tags", async () => {
    const data = Array.from({ length: 100 }, (_, row) =>
      sentence([0, 1, 2, 3, 4].map((at) => `w${5 * row + at}/T${5 * row + at}`).join(" ")),
    );
    const tagger = await trainCrf(data, { epochs: 1 });
    expect(tagger.tags).toHaveLength(500);
    expect((await evaluateTagger(tagger, data.slice(0, 10))).accuracy).toBeGreaterThan(0.97);
  });

  it("handles a sentence of 100,000 words", async () => {
    const [long] = synthetic(8, 1, 100_000, 3);
    const { tags, confidences } = (await trainCrf([long], { epochs: 1 })).tag(long);
    expect(tags.join()).toBe(long.tags.join());
    expect(confidences.every((confidence) => confidence > 0.9)).toBe(true);
  });

  it.runIf(hasData())("reaches 91.5% on Lithuanian", async () => {
    const split = (name: string) => readTagged(dataPath(`ud-lithuanian/${name}.conllu.gz`));
    const { accuracy } = await evaluateTagger(await trainCrf(split("train")), split("test"));
    expect(accuracy).toBeGreaterThan(0.915);
  });
});
