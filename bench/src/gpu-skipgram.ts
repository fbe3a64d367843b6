import { readFileSync, writeFileSync } from "node:fs";
import { evaluateAnalogies, evaluateSimilarity } from "@woodchuck/classic";
import { readVectorTest } from "@woodchuck/classic/node";
import { readCorpus } from "@woodchuck/core/node";
import { trainCbow, trainSkipgram } from "@woodchuck/neural";
import { isTiny, perSecond, type Row, woodchuck } from "./gpu-rows";

const trainers = { skipgram: trainSkipgram, cbow: trainCbow };

const middle = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];

/** Training alone: from its first progress event to its last. */
async function train(
  kind: keyof typeof trainers,
  corpus: string,
  backend: "webgpu" | "wasm",
  epochs: number,
) {
  const times: number[] = [];
  const vectors = await trainers[kind](readCorpus(corpus), {
    tokenizer: "whitespace",
    backend,
    epochs,
    subsample: 0.001,
    learningRate: 0.05,
    onProgress: (event) =>
      event.type === "progress" && event.stage === "training" && times.push(performance.now()),
  });
  const words = Number(vectors.provenance.datasheet.tokens) * epochs;
  return { vectors, rate: (1000 * words) / (times[times.length - 1] - times[0]) };
}

/** Skip-gram and CBOW on the GPU and on all cores. */
export async function* skipgramRows(): AsyncGenerator<Row> {
  const [questions, pairs] = await Promise.all(
    ["analogies.txt.gz", "wordsim353.tsv"].map((path) => readVectorTest(path)),
  );
  if (questions.type !== "analogy" || pairs.type !== "similarity")
    throw new Error("The test sets are mixed up.");

  writeFileSync("small.txt", readFileSync("wiki.txt").subarray(0, isTiny ? 200_000 : 6_000_000));
  const jobs = (["skipgram", "cbow"] as const).flatMap(
    (kind) =>
      [
        [kind, "webgpu"],
        [kind, "wasm"],
      ] as const,
  );
  const epochsOf = isTiny ? { "small.txt": 1 } : { "wiki.txt": 2, "small.txt": 5 };
  for (const [corpus, epochs] of Object.entries(epochsOf) as [string, number][]) {
    for (const [kind, backend] of jobs) {
      const runs = [];
      while (runs.length < (isTiny ? 1 : 3)) runs.push(await train(kind, corpus, backend, epochs));
      const command = `train ${kind} ${corpus} -o vectors.wck --tokenizer whitespace -q --backend ${backend} --epochs ${epochs} --subsample 0.001 --learning-rate 0.05`;
      const analogies = evaluateAnalogies(runs[0].vectors, questions.analogies).accuracy;
      const similarity = evaluateSimilarity(runs[0].vectors, pairs.pairs).spearman;
      yield [
        `${kind}, ${corpus}, ${epochs} epochs`,
        backend,
        perSecond(middle(runs.map((run) => run.rate)), "words"),
        middle(runs.map(() => woodchuck(command).seconds)).toFixed(2),
        `analogies ${analogies.toFixed(3)}, WordSim-353 ${similarity.toFixed(3)}`,
      ];
    }
  }
}
