import { readFileSync, writeFileSync } from "node:fs";
import { Random } from "@woodchuck/core";
import { predictFastText, testFastText, trainFastText } from "./fasttext";
import { figuresOf, python, woodchuck, workPath } from "./measure";
import type { Comparison, Result } from "./table";
import { wikiPath } from "./wiki";

const CLASSES = 10;
const HELD_OUT = 5000;

/** The most accurate of the rates 0.1, 0.25, 0.5 and 1 for this job. */
const FASTTEXT_SETTINGS = "-epoch 5 -dim 10 -lr 1";

type Files = ReturnType<typeof writeFiles>;
type Timings = Record<"fit" | "predict", Result>;

/** Fits on `wiki` with each tenth of its lines as a class, and then labels every line. */
export function* bulk(): Generator<Comparison> {
  const files = writeFiles();
  yield* compare("nb", ours(files, "nb"), "scikit-learn", scikitLearn(files));
  yield* compare("logreg", ours(files, "logreg", "--epochs", "5"), "fastText", fastText(files));
}

function compare(kind: string, ours: Timings, peer: string, theirs: Timings): Comparison[] {
  return (["fit", "predict"] as const).map((stage) => ({
    job: `${kind}, ${stage} 95 MB`,
    peer,
    metric: "accuracy",
    ours: ours[stage],
    theirs: theirs[stage],
  }));
}

/** The lines are shuffled for everyone, because fastText needs that. */
function writeFiles() {
  const texts = readFileSync(wikiPath(), "utf8").trimEnd().split("\n");
  const examples = new Random(1).shuffle(
    texts.map((text, line) => ({
      text: text.trim(),
      label: `c${Math.floor((line * CLASSES) / texts.length)}`,
    })),
  );
  const write = (name: string, lines: string[]) => {
    writeFileSync(workPath(name), `${lines.join("\n")}\n`);
    return workPath(name);
  };
  const split = (name: string, part: typeof examples) => ({
    table: write(`${name}.tsv`, ["label\ttext", ...part.map(({ label, text }) => `${label}\t${text}`)]),
    fastText: write(
      `${name}.txt`,
      part.map(({ label, text }) => `__label__${label} ${text}`),
    ),
  });
  return {
    train: split("bulk-train", examples.slice(HELD_OUT)),
    test: split("bulk-test", examples.slice(0, HELD_OUT)),
    texts: wikiPath(),
  };
}

function ours({ train, test, texts }: Files, kind: string, ...flags: string[]): Timings {
  const model = workPath("bulk.wck");
  const fit = woodchuck("train", kind, train.table, "-o", model, "--order", "1", ...flags);
  const quality = figuresOf(woodchuck("eval", model, test.table, "--json")).accuracy;
  return { fit: { ...fit, quality }, predict: { ...woodchuck("predict", model, texts), quality } };
}

function scikitLearn({ train, test, texts }: Files): Timings {
  const model = workPath("bulk.pickle");
  const fit = python("sklearn_nb", ["fit", model, train.table, test.table]);
  const quality = figuresOf(fit).accuracy;
  return {
    fit: { ...fit, quality },
    predict: { ...python("sklearn_nb", ["predict", model, texts]), quality },
  };
}

function fastText({ train, test, texts }: Files): Timings {
  const fit = trainFastText(train.fastText, FASTTEXT_SETTINGS);
  const quality = testFastText(test.fastText);
  return { fit: { ...fit, quality }, predict: { ...predictFastText(texts), quality } };
}
