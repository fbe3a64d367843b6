import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { dataPath, figuresOf, measure, median, python, workPath } from "./measure";
import type { Comparison, Result } from "./table";

const JOB = fileURLToPath(new URL("tokenizers-job.ts", import.meta.url));

const unzipped = (name: string) => gunzipSync(readFileSync(dataPath(name)));

function written(name: string, lines: readonly string[]): string {
  writeFileSync(workPath(name), `${lines.join("\n")}\n`);
  return workPath(name);
}

/** Times `job` on the first file. Its quality is the share of the second file's lines that give the third's. */
function compare(job: string, files: string[]): { ours: Result; theirs: Result } {
  const [ours, theirs] = ["ours", "theirs"].map((side) => {
    const run = median(() => {
      const whole = measure(process.execPath, ["--import", "tsx", JOB, side, job, ...files]);
      return { ...whole, seconds: figuresOf(whole).seconds };
    });
    return { ...run, quality: figuresOf(run).quality };
  });
  return { ours, theirs };
}

export function* tokenizers(): Generator<Comparison> {
  const text = unzipped("enwiki/enwiki.txt.gz").subarray(0, 20e6).toString();
  const paragraphs = written("paragraphs.txt", [text]);
  const sentences = written(
    "sentences.txt",
    ["train", "dev", "test"].flatMap(
      (part) =>
        unzipped(`ud-ewt/${part}.conllu.gz`)
          .toString()
          .match(/(?<=^# text = ).*/gm) ?? [],
    ),
  );
  const nltk = workPath("nltk-tokens.txt");
  python("nltk_treebank", [sentences, nltk]);
  yield {
    job: "Treebank tokens, 20 MB",
    peer: "natural",
    metric: "same as NLTK",
    ...compare("tokens", [paragraphs, sentences, nltk]),
  };

  const words = written(
    "words.txt",
    text
      .slice(0, 4e6)
      .match(/[a-z]+/gi)
      ?.slice(0, 500_000) ?? [],
  );
  yield {
    job: "Porter stems, 500,000 words",
    peer: "natural",
    metric: "same as Porter",
    ...compare("stems", [words, dataPath("porter/words.txt"), dataPath("porter/stems.txt")]),
  };
}
