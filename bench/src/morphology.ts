import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { readConllu } from "@woodchuck/core/node";
import { dataPath, measure, median, type Run, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";

const BIN = createRequire(import.meta.url).resolve("woodchuck/bin/woodchuck.js");
const LEMMA_RUNNER = fileURLToPath(new URL("../peers/lemmas.mjs", import.meta.url));
const REPEATS = 5;

/** Analyses a treebank's words, in lower case, with the English transducer. Both sides load it from a file. */
export async function* morph(): AsyncGenerator<Comparison> {
  const forms: string[] = [];
  for await (const { words } of readConllu(dataPath("ud-ewt/train.conllu.gz")))
    forms.push(...words.map(({ form }) => form.toLowerCase()));
  const [list, att, binary] = ["words.txt", "english.att", "english.foma"].map(workPath);
  writeFileSync(list, `${forms.join("\n")}\n`.repeat(REPEATS));
  woodchuck("morph", "--export", "att", "-o", att);
  measure("foma", ["-e", `read att ${att}`, "-e", `save stack ${binary}`, "-s"]);

  const withCoverage = (run: Run) => ({
    ...run,
    quality: 1 - (run.stdout.split("\t+?\n").length - 1) / (REPEATS * forms.length),
  });
  const piped = (...command: string[]) =>
    withCoverage(median(() => measure("sh", ["-c", 'exec "$@" < "$0"', list, ...command])));
  yield {
    job: "morph, a million words",
    peer: "flookup",
    metric: "analysed",
    ours: piped(process.execPath, BIN, "morph", "--att", att),
    theirs: piped("flookup", binary),
  };
}

/** Lemmatizes the nouns, verbs and adjectives of a test set, which are all that the peer knows. */
export function* lemmas(): Generator<Comparison> {
  const run = (name: string) => {
    const { megabytes, stdout } = measure(process.execPath, [
      LEMMA_RUNNER,
      name,
      dataPath("ud-ewt/test.conllu.gz"),
    ]);
    return { megabytes, ...(JSON.parse(stdout) as { seconds: number; quality: number }) };
  };
  yield {
    job: "English lemmas",
    peer: "wink-lemmatizer",
    metric: "accuracy",
    ours: run("woodchuck"),
    theirs: run("wink"),
  };
}
