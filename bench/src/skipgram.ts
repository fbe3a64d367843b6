import { availableParallelism } from "node:os";
import { dataPath, figuresOf, measure, python, type Run, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";
import { wikiPath } from "./wiki";

const EPOCHS = "2";

/** gensim scores every tool's vectors, which also shows that it opens Woodchuck's export. */
function scored(run: Run, vectors: string) {
  const tests = ["vectors/analogies.txt.gz", "vectors/wordsim353.tsv"].map(dataPath);
  const { analogy, wordsim353 } = figuresOf(python("gensim_score", [vectors, ...tests]));
  console.error(`${vectors}: analogies ${analogy.toFixed(3)}, WordSim-353 ${wordsim353.toFixed(3)}`);
  return { ...run, quality: analogy };
}

export function* skipgram(): Generator<Comparison> {
  const threads = String(availableParallelism());
  const [wiki, model, exported] = [wikiPath(), workPath("wiki.wck"), workPath("wiki.bin")];
  const run = woodchuck(
    "train",
    "skipgram",
    wiki,
    "-o",
    model,
    "--tokenizer",
    "whitespace",
    "--dim",
    "100",
    "--epochs",
    EPOCHS,
  );
  woodchuck("export", model, "--format", "word2vec", "-o", exported);
  const shared = { job: "skip-gram, wiki", metric: "analogies", ours: scored(run, exported) };

  const keyed = workPath("gensim.kv");
  const gensim = python("gensim_skipgram", [wiki, keyed, EPOCHS, threads], { OPENBLAS_NUM_THREADS: "1" });
  yield { ...shared, peer: "gensim", theirs: scored(gensim, keyed) };

  const settings = `-dim 100 -ws 5 -neg 5 -t 0.001 -minCount 5 -maxn 0 -bucket 0 -epoch ${EPOCHS} -thread ${threads} -verbose 0`;
  const fastText = measure("fasttext", [
    "skipgram",
    "-input",
    wiki,
    "-output",
    workPath("fasttext"),
    ...settings.split(" "),
  ]);
  yield { ...shared, peer: "fastText", theirs: scored(fastText, workPath("fasttext.vec")) };
}
