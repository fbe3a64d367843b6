import { BackendError, LimitError, MemoryBlockStore } from "@woodchuck/core";
import { encodeCorpus, Preprocessor } from "@woodchuck/text";
import { describe, expect, test } from "vitest";
import { hasWebgpu } from "../../../test/backends";
import { loadDawn } from "../../node/dawn";
import { gpuIfFaster } from "../../word2vec/choose-sampler";
import { samplingJob } from "../../word2vec/sampling-tables";
import { initialWeight } from "../negative-sampling";
import { Gpu } from "./gpu";
import { WebgpuNegativeSampler } from "./negative-sampler";

const openGpu = async () => Gpu.open(await (await loadDawn()).requestAdapter());

const corpus = await encodeCorpus(
  ["a b c d e f\n".repeat(50)],
  new Preprocessor(),
  new MemoryBlockStore(),
  {},
);
const job = samplingJob(
  corpus.vocabulary.counts,
  corpus.wordIds,
  300,
  { dim: 4, window: 2, negatives: 2, subsample: 0 },
  1,
);

describe.skipIf(!hasWebgpu)("webgpu", () => {
  test("a shader that does not compile is an error", async () => {
    const gpu = await openGpu();
    await expect(gpu.run(() => gpu.dispatch(gpu.kernel("fn main(", {}, []), 1))).rejects.toThrow(
      BackendError,
    );
    gpu.device.destroy();
  });

  test("a lost device is an error, and gives no vectors", async () => {
    const gpu = await openGpu();
    const sampler = await WebgpuNegativeSampler.create(gpu, job);
    gpu.device.destroy();
    await expect(
      sampler.train([{ ids: corpus.block(0), seed: 1, rate: 0.1 }], async () => {}),
    ).rejects.toThrow("the GPU was lost");
    await expect(sampler.read("inputs")).rejects.toThrow("the GPU was lost");
  });

  test("vectors too large for a buffer are refused", async () => {
    await expect(
      WebgpuNegativeSampler.create(await openGpu(), { ...job, wordCount: 2 ** 26, dim: 4096 }),
    ).rejects.toThrow(LimitError);
  });

  test("a trial takes the GPU only if it is faster, and leaves the vectors untrained", async () => {
    expect(await gpuIfFaster(job, corpus, 0)).toBeUndefined();
    const { sampler } = await gpuIfFaster(job, corpus, Infinity);
    const untrained = Array.from({ length: 24 }, (_, index) => expect.closeTo(initialWeight(job, index), 6));
    expect([...(await sampler.read("inputs"))]).toEqual(untrained);
    await sampler.dispose();
  });
});
