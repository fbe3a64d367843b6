import { writeFileSync } from "node:fs";
import { Random } from "@woodchuck/core";
import { readExamples } from "@woodchuck/core/node";
import { tokenize } from "@woodchuck/text";
import { testFastText, trainFastText } from "./fasttext";
import { dataPath, figuresOf, median, python, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";

const SETS = [
  { name: "Banking77", files: ["banking77/train.csv", "banking77/test.csv"], labelColumn: "category" },
  { name: "SST-2", files: ["sst2/train.tsv", "sst2/test.tsv"], labelColumn: "label" },
];

export async function* logreg(): AsyncGenerator<Comparison> {
  for (const { name, files, labelColumn } of SETS) {
    const [train, test] = files.map(dataPath);
    const model = workPath("classifier.wck");
    const run = median(() => woodchuck("train", "logreg", train, "-o", model));
    const ours = { ...run, quality: figuresOf(woodchuck("eval", model, test, "--json")).accuracy };
    const shared = { job: `logreg, ${name}`, metric: "accuracy", ours };

    const sklearn = median(() => python("sklearn_logreg", [train, test, labelColumn]));
    yield { ...shared, peer: "scikit-learn", theirs: { ...sklearn, quality: figuresOf(sklearn).accuracy } };
    yield {
      ...shared,
      peer: "fastText",
      theirs: fastText(await asFastText(train, "train.txt"), await asFastText(test, "test.txt")),
    };
  }
}

/** fastText splits at spaces only, so it is handed Woodchuck's tokens, shuffled as it needs them. */
async function asFastText(table: string, name: string): Promise<string> {
  const lines: string[] = [];
  for await (const { text, label } of readExamples(table)) {
    lines.push(
      [`__label__${label}`, ...tokenize((text as string).toLowerCase()).map((token) => token.text)].join(" "),
    );
  }
  writeFileSync(workPath(name), `${new Random(1).shuffle(lines).join("\n")}\n`);
  return workPath(name);
}

function fastText(train: string, test: string) {
  const run = median(() => trainFastText(train, "-epoch 25 -lr 0.5 -wordNgrams 2 -bucket 200000"));
  return { ...run, quality: testFastText(test) };
}
