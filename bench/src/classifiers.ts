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

/** Trains and scores one kind, and scikit-learn's `peerKind`. */
function besideSklearn(
  kind: string,
  peerKind: string,
  { name, files, labelColumn }: (typeof SETS)[number],
): Comparison {
  const [train, test] = files.map(dataPath);
  const model = workPath("classifier.wck");
  const fit = () => woodchuck("train", kind, train, "-o", model);
  const run = kind === "auto" ? fit() : median(fit);
  const ours = { ...run, quality: figuresOf(woodchuck("eval", model, test, "--json")).accuracy };
  const sklearn = median(() => python("sklearn_classifier", [peerKind, train, test, labelColumn]));
  const theirs = { ...sklearn, quality: figuresOf(sklearn).accuracy };
  return { job: `${kind}, ${name}`, metric: "accuracy", ours, peer: `scikit-learn ${peerKind}`, theirs };
}

export const svm = () => SETS.map((set) => besideSklearn("svm", "svm", set));
export const auto = () => SETS.map((set) => besideSklearn("auto", "svm", set));

export const logreg = () => besideBoth("logreg", "logreg");
/** scikit-learn's SVM has the same features. */
export const mlp = () => besideBoth("mlp", "svm");

async function* besideBoth(kind: string, peerKind: string): AsyncGenerator<Comparison> {
  for (const set of SETS) {
    const [train, test] = set.files.map(dataPath);
    const shared = besideSklearn(kind, peerKind, set);
    yield shared;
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
