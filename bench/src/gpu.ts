// Runs from the folder that `gpu-pack.sh` makes: trains skip-gram on the GPU and on all cores, and prints a table.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { evaluateAnalogies, evaluateSimilarity } from "@woodchuck/classic";
import { readVectorTest } from "@woodchuck/classic/node";
import { readCorpus } from "@woodchuck/core/node";
import { checkBackend, trainSkipgram } from "@woodchuck/neural";

const [questions, pairs] = await Promise.all(
  ["analogies.txt.gz", "wordsim353.tsv"].map((path) => readVectorTest(path)),
);
if (questions.type !== "analogy" || pairs.type !== "similarity")
  throw new Error("The test sets are mixed up.");

const middle = (values: number[]) => values.sort((a, b) => a - b)[1];

/** Training alone: from its first progress event to its last. */
async function train(corpus: string, backend: "webgpu" | "wasm", epochs: number) {
  const times: number[] = [];
  const vectors = await trainSkipgram(readCorpus(corpus), {
    tokenizer: "whitespace",
    backend,
    epochs,
    onProgress: (event) =>
      event.type === "progress" && event.stage === "training" && times.push(performance.now()),
  });
  const words = Number(vectors.provenance.datasheet.tokens) * epochs;
  return { vectors, rate: words / (times[times.length - 1] - times[0]) / 1000 };
}

function commandSeconds(corpus: string, backend: string, epochs: number): number {
  const command = `node_modules/woodchuck/bin/woodchuck.js train skipgram ${corpus} -o vectors.wck --tokenizer whitespace -q`;
  const startedAt = performance.now();
  execFileSync(process.execPath, [...command.split(" "), "--backend", backend, "--epochs", String(epochs)]);
  return (performance.now() - startedAt) / 1000;
}

writeFileSync("small.txt", readFileSync("wiki.txt").subarray(0, 6_000_000));
console.log(`${(await checkBackend("webgpu")).detail}, Node ${process.version}\n`);
console.log("| Corpus | Epochs | Backend | Million words/s | Whole command, s | Analogies | WordSim-353 |");
console.log("| --- | --- | --- | --- | --- | --- | --- |");
for (const [corpus, epochs] of [
  ["wiki.txt", 2],
  ["small.txt", 5],
] as const) {
  for (const backend of ["webgpu", "wasm"] as const) {
    const runs = [
      await train(corpus, backend, epochs),
      await train(corpus, backend, epochs),
      await train(corpus, backend, epochs),
    ];
    const rate = middle(runs.map((run) => run.rate)).toFixed(1);
    const seconds = middle(runs.map(() => commandSeconds(corpus, backend, epochs))).toFixed(2);
    const scores = [
      evaluateAnalogies(runs[0].vectors, questions.analogies).accuracy,
      evaluateSimilarity(runs[0].vectors, pairs.pairs).spearman,
    ];
    console.log(
      `| ${[corpus, epochs, backend, rate, seconds, ...scores.map((score) => score.toFixed(3))].join(" | ")} |`,
    );
  }
}
