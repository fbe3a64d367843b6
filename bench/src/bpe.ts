import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { dataPath, figuresOf, measure, median, python, type Run, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";

const VOCAB_SIZE = "32000";
const ENCODER = fileURLToPath(new URL("../peers/gpt2-encode.js", import.meta.url));

/** Writes the whole lines of `enwiki` between two offsets in megabytes to a file. */
function excerpt(enwiki: Buffer, from: number, to: number): string {
  const path = workPath(`enwiki-${from}-${to}.txt`);
  const lineStart = (megabytes: number) => (megabytes === 0 ? 0 : enwiki.indexOf("\n", megabytes * 1e6) + 1);
  writeFileSync(path, enwiki.subarray(lineStart(from), lineStart(to)));
  return path;
}

/** The share of places at which two lists are equal. */
function agreement(ours: ArrayLike<unknown>, theirs: ArrayLike<unknown>): number {
  let same = 0;
  for (let at = 0; at < ours.length; at++) if (ours[at] === theirs[at]) same++;
  return same / Math.max(ours.length, theirs.length);
}

function* training(corpus: string, heldOut: string): Generator<Comparison> {
  const [model, exported, theirModel] = ["bpe.wck", "bpe.json", "tokenizers.json"].map(workPath);
  const scored = (run: Run, path: string) => ({
    ...run,
    quality: figuresOf(woodchuck("eval", path, heldOut, "--json")).bytesPerToken,
  });
  const ours = median(() => woodchuck("train", "bpe", corpus, "-o", model, "--vocab-size", VOCAB_SIZE));
  const theirs = python("tokenizers_train", [corpus, theirModel, VOCAB_SIZE]);
  yield {
    job: "train BPE, 20 MB",
    peer: "tokenizers",
    metric: "bytes per token",
    ours: scored(ours, model),
    theirs: scored(theirs, theirModel),
  };

  woodchuck("export", model, "--format", "tokenizer-json", "-o", exported);
  const predicted = median(() => woodchuck("predict", model, heldOut));
  const encoded = python("tokenizers_encode", [exported, heldOut, workPath("ids.txt")]);
  const theirLines = readFileSync(workPath("ids.txt"), "utf8").split("\n");
  yield {
    job: "predict with BPE, 5 MB",
    peer: "tokenizers, on the export",
    metric: "lines with the peer's ids",
    ours: { ...predicted, quality: agreement(predicted.stdout.split("\n"), theirLines) },
    theirs: { ...encoded, quality: 1 },
  };
}

/** Each run is a new process, so nothing is compiled or cached yet. */
function* encoding(gpt2: string, text: string, size: string): Generator<Comparison> {
  const [ours, theirs] = ["woodchuck", "gpt-tokenizer"].map((tool) => {
    const output = workPath(`${tool}.ids`);
    const run = median(() => measure(process.execPath, [ENCODER, tool, gpt2, text, output]));
    return { ...run, ids: new Int32Array(new Uint8Array(readFileSync(output)).buffer) };
  });
  const quality = agreement(ours.ids, theirs.ids);
  for (const [key, span] of Object.entries({ seconds: "", withLoading: ", with loading both files" })) {
    yield {
      job: `encode with GPT-2, ${size}${span}`,
      peer: "gpt-tokenizer",
      metric: "ids equal to the peer's",
      ours: { ...ours, seconds: figuresOf(ours)[key], quality },
      theirs: { ...theirs, seconds: figuresOf(theirs)[key], quality: 1 },
    };
  }
}

export function* bpe(): Generator<Comparison> {
  const enwiki = gunzipSync(readFileSync(dataPath("enwiki/enwiki.txt.gz")));
  const [large, small] = [excerpt(enwiki, 0, 20), excerpt(enwiki, 20, 25)];
  const gpt2 = workPath("gpt2.json");
  writeFileSync(gpt2, gunzipSync(readFileSync(dataPath("gpt2/tokenizer.json.gz"))));
  yield* training(large, small);
  yield* encoding(gpt2, small, "5 MB");
  yield* encoding(gpt2, large, "20 MB");
}
