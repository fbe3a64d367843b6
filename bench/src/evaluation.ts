import type { Comparison as Leaderboard } from "@woodchuck/core";
import { dataPath, figuresOf, python, woodchuck } from "./measure";
import type { Comparison } from "./table";

const SETS = [
  { name: "SST-2", file: "sst2/train.tsv", labelColumn: "label" },
  { name: "Banking77", file: "banking77/train.csv", labelColumn: "category" },
];

export function* folds(): Generator<Comparison> {
  for (const { name, file, labelColumn } of SETS) {
    const run = woodchuck("compare", dataPath(file), "logreg", "--json");
    const { standings } = JSON.parse(run.stdout) as Leaderboard;
    const sklearn = python("sklearn_folds", [dataPath(file), labelColumn]);
    yield {
      job: `5-fold logreg, ${name}`,
      peer: "scikit-learn",
      metric: "accuracy",
      ours: { ...run, quality: standings[0].mean.accuracy },
      theirs: { ...sklearn, quality: figuresOf(sklearn).accuracy },
    };
  }
}
