import { MemoryBlockStore, Random } from "@woodchuck/core";
import { expect, test } from "vitest";
import { encodeCorpus } from "../preprocessing/encode-corpus";
import { Preprocessor } from "../preprocessing/preprocessor";
import { startEncoderPool } from "./encoder-pool";

test("threads give the corpus that one thread gives", async () => {
  const random = new Random(1);
  const word = () => `É${random.below(1 + random.below(50_000)).toString(36)}`;
  const lines = Array.from({ length: 60_000 }, () =>
    Array.from({ length: random.below(40) }, word).join(" "),
  );
  let started;
  const encode = (startPool?) =>
    encodeCorpus(lines, new Preprocessor({ lowercase: true }), new MemoryBlockStore(), {
      minCount: 2,
      startPool,
    });
  const [alone, threaded] = [
    await encode(),
    await encode(async (preprocessor) => (started = await startEncoderPool(preprocessor, 4))),
  ];
  expect(started.threads).toBe(3);
  for (const key of ["hash", "tokenCount", "sentenceCount", "blockCount"])
    expect(threaded[key]).toBe(alone[key]);
  expect(threaded.block(alone.blockCount - 1)).toEqual(alone.block(alone.blockCount - 1));
});
