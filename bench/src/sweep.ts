import { rmSync, writeFileSync } from "node:fs";
import { readExamples } from "@woodchuck/core/node";
import { dataPath, figuresOf, python, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";

const SETS = [
  { name: "SST-2", train: "sst2/train.tsv", dev: "sst2/dev.tsv", test: "sst2/test.tsv" },
  { name: "Banking77", train: "banking77/train.csv", test: "banking77/test.csv" },
];

/** Both sides try word n-grams of three lengths with four strengths of regularisation. */
const MODELS = {
  svm: { options: { chars: 0 }, sweep: { order: [1, 2, 3], cost: [0.1, 0.3, 1, 3] } },
  logreg: { sweep: { order: [1, 2, 3], l2: [1, 3, 10, 30].map((cost) => 1 / cost) } },
};

interface Leaderboard {
  tables: { rows: { test: { accuracy: number } }[] }[];
}

async function linesOf(name: string): Promise<string[]> {
  const lines = [];
  for await (const example of readExamples(dataPath(name))) lines.push(JSON.stringify(example));
  return lines;
}

export async function* sweep(): AsyncGenerator<Comparison> {
  for (const set of SETS) {
    const all = await linesOf(set.train);
    // Without a dev split, every tenth training example is one.
    const splits = {
      train: set.dev ? all : all.filter((_, at) => at % 10 !== 0),
      dev: set.dev ? await linesOf(set.dev) : all.filter((_, at) => at % 10 === 0),
      test: await linesOf(set.test),
    };
    const data = Object.fromEntries(
      Object.keys(splits).map((split) => [split, workPath(`sweep-${split}.jsonl`)]),
    );
    for (const [split, lines] of Object.entries(splits)) writeFileSync(data[split], `${lines.join("\n")}\n`);

    for (const [kind, model] of Object.entries(MODELS)) {
      writeFileSync(workPath("sweep.yaml"), JSON.stringify({ data, models: { [kind]: model } }));
      rmSync(workPath("sweep.runs"), { recursive: true, force: true });
      const run = woodchuck("run", workPath("sweep.yaml"), "--json");
      const { tables } = JSON.parse(run.stdout) as Leaderboard;
      const sklearn = python("sklearn_sweep", [kind, ...Object.values(data)]);
      // GNU time sees the memory of only the largest process.
      yield {
        job: `12-trial ${kind} sweep, ${set.name}`,
        peer: "scikit-learn",
        metric: "accuracy",
        ours: { ...run, megabytes: NaN, quality: tables[0].rows[0].test.accuracy },
        theirs: { ...sklearn, quality: figuresOf(sklearn).accuracy },
      };
    }
  }
}
