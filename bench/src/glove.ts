import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dataPath, figuresOf, measure, type Run, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";
import { wikiPath } from "./wiki";

/** Stanford's four programs, with the settings of their demonstration at 100 dimensions. */
const STANFORD = `
  vocab_count -min-count 5 -verbose 0 < "$1" > "$2.words" &&
  cooccur -memory 4 -vocab-file "$2.words" -window-size 15 -overflow-file "$2.overflow" -verbose 0 < "$1" > "$2.pairs" &&
  shuffle -memory 4 -temp-file "$2.temp" -verbose 0 < "$2.pairs" > "$2.shuffled" &&
  glove -input-file "$2.shuffled" -vocab-file "$2.words" -save-file "$2" -threads "$3" -x-max 10 -iter 15 -vector-size 100 -binary 0 -verbose 0`;

function scored(name: string, run: Run, vectors: string) {
  const score = (test: string) =>
    figuresOf(woodchuck("eval", vectors, dataPath(`vectors/${test}`), "--json"));
  const [quality, simlex] = ["wordsim353.tsv", "simlex999.tsv"].map((test) => score(test).spearman);
  const scores = `WordSim-353 ${quality.toFixed(3)}, SimLex-999 ${simlex.toFixed(3)}, analogies ${score("analogies.txt.gz").accuracy.toFixed(3)}`;
  console.error(`${name}: ${run.seconds.toFixed(1)} s, ${run.megabytes.toFixed(0)} MB, ${scores}`);
  return { ...run, quality };
}

export function* glove(): Generator<Comparison> {
  const [wiki, model, prefix] = [wikiPath(), workPath("glove.wck"), workPath("stanford")];
  const ours = scored("glove", woodchuck("train", "glove", wiki, "-o", model), model);
  if (["vocab_count", "cooccur", "shuffle", "glove"].some((tool) => spawnSync(tool).error))
    return console.error("Stanford's GloVe is not on the PATH.");
  const run = measure("sh", ["-c", STANFORD, "sh", wiki, prefix, String(availableParallelism())]);
  for (const part of ["pairs", "shuffled"]) rmSync(`${prefix}.${part}`);
  const theirs = scored("Stanford's GloVe", run, `${prefix}.txt`);
  yield { job: "GloVe, wiki", peer: "Stanford's GloVe", metric: "WordSim-353", ours, theirs };
}
