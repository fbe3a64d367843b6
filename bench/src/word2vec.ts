import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dataPath, figuresOf, measure, python, type Run, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";
import { wikiPath } from "./wiki";

type Metric = "analogy" | "wordsim353";

// The same settings, as each tool spells them.
const FLAGS =
  "--dim 100 --window 5 --negatives 5 --subsample 0.001 --min-count 5 --learning-rate 0.05 --epochs 2";
const GENSIM = {
  vector_size: 100,
  window: 5,
  negative: 5,
  sample: 0.001,
  min_count: 5,
  alpha: 0.05,
  epochs: 2,
};
const FASTTEXT = "-dim 100 -ws 5 -neg 5 -t 0.001 -minCount 5 -lr 0.05 -epoch 2";

const threads = String(availableParallelism());

/** gensim scores every tool's vectors, which also shows that it opens Woodchuck's export. */
function scored(run: Run, vectors: string, metric: Metric) {
  const tests = ["vectors/analogies.txt.gz", "vectors/wordsim353.tsv"].map(dataPath);
  const scores = figuresOf(python("gensim_score", [vectors, ...tests]));
  console.error(
    `${vectors}: analogies ${scores.analogy.toFixed(3)}, WordSim-353 ${scores.wordsim353.toFixed(3)}`,
  );
  return { ...run, quality: scores[metric] };
}

function ours(kind: string, corpus: string, flags: string, metric: Metric = "analogy") {
  const [model, exported] = [workPath("wiki.wck"), workPath("wiki.bin")];
  const run = woodchuck(
    "train",
    kind,
    corpus,
    "-o",
    model,
    ...`--tokenizer whitespace ${flags}`.trim().split(" "),
  );
  woodchuck("export", model, "--format", "word2vec", "-o", exported);
  return scored(run, exported, metric);
}

function gensim(corpus: string, settings: object, metric: Metric = "analogy") {
  const keyed = workPath("gensim.kv");
  const run = python("gensim_word2vec", [corpus, keyed, threads, JSON.stringify(settings)], {
    OPENBLAS_NUM_THREADS: "1",
  });
  return scored(run, keyed, metric);
}

function fastText(corpus: string, flags: string) {
  const settings = `${FASTTEXT} ${flags} -thread ${threads} -verbose 0`.split(" ");
  const run = measure("fasttext", [
    "skipgram",
    "-input",
    corpus,
    "-output",
    workPath("fasttext"),
    ...settings,
  ]);
  return scored(run, workPath("fasttext.vec"), "analogy");
}

export function* skipgram(): Generator<Comparison> {
  const wiki = wikiPath();
  const shared = { job: "skip-gram, wiki", metric: "analogies", ours: ours("skipgram", wiki, FLAGS) };
  yield { ...shared, peer: "gensim", theirs: gensim(wiki, { ...GENSIM, sg: 1 }) };
  yield { ...shared, peer: "fastText", theirs: fastText(wiki, "-maxn 0 -bucket 0") };
}

export function* cbow(): Generator<Comparison> {
  const wiki = wikiPath();
  const row = { job: "CBOW, wiki", peer: "gensim", metric: "analogies" };
  yield { ...row, ours: ours("cbow", wiki, FLAGS), theirs: gensim(wiki, GENSIM) };
}

export function* subwords(): Generator<Comparison> {
  const wiki = wikiPath();
  const row = { job: "skip-gram with n-grams, wiki, 1 epoch", peer: "fastText", metric: "analogies" };
  yield {
    ...row,
    ours: ours("skipgram", wiki, `${FLAGS} --subwords --epochs 1`),
    theirs: fastText(wiki, "-minn 3 -maxn 6 -epoch 1"),
  };
}

/** Each tool's defaults, on about a million words. */
export function* smallCorpus(): Generator<Comparison> {
  const corpus = workPath("wiki-6.txt");
  writeFileSync(corpus, readFileSync(wikiPath()).subarray(0, 6_000_000));
  const row = { job: "default skip-gram, 1M words", peer: "gensim", metric: "WordSim-353" };
  yield {
    ...row,
    ours: ours("skipgram", corpus, "", "wordsim353"),
    theirs: gensim(corpus, { sg: 1 }, "wordsim353"),
  };
}
