import { closeSync, existsSync, openSync, writeFileSync, writeSync } from "node:fs";
import { loadWordVectors } from "@woodchuck/classic/node";
import { type Neighbour, Random } from "@woodchuck/core";
import { dataPath, figuresOf, median, python, type Run, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";
import { wikiPath } from "./wiki";

const QUERIES = 2000;
const LARGE = { size: 400_000, dim: 300 };

/** A file that `make` writes unless an earlier run has. */
function made(name: string, make: (path: string) => unknown): string {
  const path = workPath(name);
  if (!existsSync(path)) make(path);
  return path;
}

function writeRandomVectors(path: string): void {
  const file = openSync(path, "w");
  const random = new Random(1);
  const row = new Float32Array(LARGE.dim);
  writeSync(file, `${LARGE.size} ${LARGE.dim}\n`);
  for (let id = 0; id < LARGE.size; id++) {
    for (let column = 0; column < row.length; column++) row[column] = random.float() - 0.5;
    writeSync(file, Buffer.concat([Buffer.from(`w${id} `), Buffer.from(row.buffer)]));
  }
  closeSync(file);
}

function gensim(...args: string[]) {
  const run = python("gensim_queries", args);
  return { ...run, quality: figuresOf(run).quality };
}

/** The mean cosine of each word's nearest neighbour, which shows that both tools find the same. */
function withNearest(run: Run) {
  const lines = run.stdout.trimEnd().split("\n");
  const nearest = lines.map(
    (line) => (JSON.parse(line) as { neighbours: Neighbour[] }).neighbours[0].similarity,
  );
  return { ...run, quality: nearest.reduce((sum, cosine) => sum + cosine) / lines.length };
}

/** Woodchuck's times are whole commands. gensim's leave out its start, and for queries also reading the vectors. */
export async function* vectorQueries(): AsyncGenerator<Comparison> {
  const convert = (from: string, format: string) => (to: string) =>
    woodchuck("export", from, "--format", format, "-o", to);
  const model = workPath("queries.wck");
  const binary = made("wiki.bin", (path) => {
    woodchuck(
      "train",
      "skipgram",
      wikiPath(),
      "-o",
      model,
      ..."--tokenizer whitespace --dim 100 --epochs 2".split(" "),
    );
    convert(model, "word2vec")(path);
  });
  const text = workPath("queries.vec");
  convert(binary, "wck")(model);
  convert(binary, "word2vec-text")(text);

  const analogies = dataPath("vectors/analogies.txt.gz");
  const scored = median(() => woodchuck("eval", model, analogies, "--json"));
  yield {
    job: "analogy set",
    peer: "gensim",
    metric: "accuracy",
    ours: { ...scored, quality: figuresOf(scored).accuracy },
    theirs: gensim("analogies", binary, analogies),
  };

  const shared = { peer: "gensim", metric: "nearest cosine" };
  const similar = (...args: string[]) => withNearest(median(() => woodchuck("similar", ...args, "--json")));
  const vectors = await loadWordVectors(model);
  const words = Array.from({ length: QUERIES }, (_, id) => vectors.wordAt(id));
  const list = workPath("queries.txt");
  writeFileSync(list, words.join("\n"));
  yield {
    ...shared,
    job: `neighbours of ${QUERIES} words`,
    ours: similar(model, ...words),
    theirs: gensim("neighbours", binary, list),
  };

  const large = made("large.bin", writeRandomVectors);
  const saved = made("large.wck", convert(large, "wck"));
  const keyed = made("large.kv", (path) => gensim("save", large, path));
  for (const [job, ours, theirs, word] of [
    ["import text and query, wiki", text, text, "river"],
    ["import binary and query, 400,000 × 300", large, large, "w7"],
    ["open and query, 400,000 × 300", saved, keyed, "w7"],
  ])
    yield { ...shared, job, ours: similar(ours, word), theirs: gensim("open", theirs, word) };
}
