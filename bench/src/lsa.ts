import { dataPath, figuresOf, python, type Run, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";
import { wikiPath } from "./wiki";

/** Woodchuck's scorer reads every tool's vectors. */
function scored(run: Run, vectors: string) {
  const [wordsim, simlex, analogies] = ["wordsim353.tsv", "simlex999.tsv", "analogies.txt.gz"].map((test) =>
    figuresOf(woodchuck("eval", vectors, dataPath(`vectors/${test}`), "--json")),
  );
  const figures = [wordsim.spearman, simlex.spearman, analogies.accuracy].map((figure) => figure.toFixed(3));
  console.error(`${vectors}: WordSim-353, SimLex-999 and analogies ${figures.join(", ")}`);
  return { ...run, quality: wordsim.spearman };
}

/** Each job runs from the text to saved vectors. `LSA_CORPUS` names another text than `wiki`. */
export function* lsa(): Generator<Comparison> {
  const corpus = process.env.LSA_CORPUS ?? wikiPath();
  const jobs = [
    { context: "window", job: "LSA of PPMI, wiki", peers: ["scikit-learn"] },
    { context: "document", job: "LSA of TF-IDF, wiki", peers: ["scikit-learn", "gensim"] },
  ];
  for (const { context, job, peers } of jobs) {
    const model = workPath(`lsa-${context}.wck`);
    const ours = scored(
      woodchuck(
        "train",
        "lsa",
        corpus,
        "-o",
        model,
        "--tokenizer",
        "whitespace",
        "--min-count",
        "5",
        "--context",
        context,
      ),
      model,
    );
    for (const peer of peers) {
      const vectors = workPath(`lsa-${context}-${peer}.bin`);
      const theirs = scored(python("lsa", [peer, context, corpus, vectors]), vectors);
      yield { job, peer, metric: "WordSim-353", ours, theirs };
    }
  }
}
