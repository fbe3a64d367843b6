import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import type { ProgressEvent } from "@woodchuck/core";
import { readCorpus, saveModel } from "@woodchuck/core/node";
import { trainRnnlm } from "@woodchuck/neural";
import { dataPath, figuresOf, python, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";

/** Writes the first lines of a part of the Penn Treebank. For training, lines with every word keep all 10,000. */
export function ptbSlice(part: "train" | "valid", lineCount: number): string {
  const lines = gunzipSync(readFileSync(dataPath(`ptb/${part}.txt.gz`)))
    .toString()
    .trim()
    .split("\n");
  const words = part === "train" ? [...new Set(lines.flatMap((line) => line.trim().split(" ")))] : [];
  const wordLines = Array.from({ length: Math.ceil(words.length / 20) }, (_, line) =>
    words.slice(20 * line, 20 * line + 20).join(" "),
  );
  const path = workPath(`ptb-${part}-${lineCount}.txt`);
  writeFileSync(path, `${[...wordLines, ...lines.slice(0, lineCount)].join("\n")}\n`);
  return path;
}

/** One epoch of Zaremba's small model on 55,000 tokens. Both sides time their training loop alone. */
export async function* rnnlm(): AsyncGenerator<Comparison> {
  const [train, dev] = [ptbSlice("train", 2000), ptbSlice("valid", 200)];
  const peer = python("pytorch_lm", [train, dev, "--preset", "small"]);
  const theirs = { ...peer, quality: figuresOf(peer).perplexity };
  const model = workPath("rnnlm.wck");
  for (const backend of ["wasm", "tensorflow"] as const) {
    let startedAt: number | undefined;
    let seconds = NaN;
    const onProgress = (event: ProgressEvent) => {
      if (event.type === "progress" && event.stage === "training") startedAt ??= performance.now();
      if (event.type === "epoch") seconds = (performance.now() - (startedAt ?? NaN)) / 1000;
    };
    const options = { preset: "small", epochs: 1, tokenizer: "whitespace", backend, onProgress } as const;
    await saveModel(await trainRnnlm(readCorpus(train), options), model);
    const ours = {
      seconds,
      megabytes: NaN,
      quality: figuresOf(woodchuck("eval", model, dev, "--json")).perplexity,
    };
    yield { job: `rnnlm small, ${backend}`, metric: "perplexity", ours, peer: "PyTorch", theirs };
  }
}
