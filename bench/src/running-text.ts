// Sentences, corpus counts and extraction, on cased Wikipedia text.
import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { readTexts } from "@woodchuck/core/node";
import { evaluateSentences, extract, parseParagraphs, splitSentences } from "@woodchuck/text";
import { find } from "linkifyjs";
import { dataPath, figuresOf, median, python, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";

/** The path of a file with the first whole lines of `enwiki`. */
function enwikiStart(megabytes: number): string {
  const bytes = gunzipSync(readFileSync(dataPath("enwiki/enwiki.txt.gz"))).subarray(0, megabytes * 1e6);
  const path = workPath(`enwiki-${megabytes}.txt`);
  writeFileSync(path, bytes.subarray(0, bytes.lastIndexOf("\n") + 1));
  return path;
}

const linesOf = (path: string) => readFileSync(path, "utf8").split("\n");

/** Times a function over lines in this process, where its memory cannot be told apart. */
function timeOver(lines: string[], search: (line: string) => readonly unknown[]) {
  const run = median(() => {
    const startedAt = performance.now();
    const results = lines.reduce((sum, line) => sum + search(line).length, 0);
    return { seconds: (performance.now() - startedAt) / 1000, megabytes: NaN, stdout: String(results) };
  });
  return { ...run, quality: Number(run.stdout) };
}

export async function* sentences(): AsyncGenerator<Comparison> {
  const test = dataPath("ud-ewt/test.conllu.gz");
  const gold: string[][] = [];
  for await (const paragraph of parseParagraphs(readTexts(test), test)) gold.push(paragraph);

  const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
  const segment = (text: string) =>
    Array.from(segmenter.segment(text), ({ index, segment }) => ({ end: index + segment.trimEnd().length }));
  const lines = linesOf(enwikiStart(20));
  const measured = async (split: typeof segment) => ({
    ...timeOver(lines, split),
    quality: (await evaluateSentences({ split }, gold)).f1,
  });
  const metric = "boundary F1, ud-ewt";
  yield {
    job: "split sentences, 20 MB",
    peer: "Intl.Segmenter",
    metric,
    ours: await measured(splitSentences),
    theirs: await measured(segment),
  };

  const [corpus, model, goldPath] = [enwikiStart(5), workPath("sentences.wck"), workPath("paragraphs.json")];
  writeFileSync(goldPath, JSON.stringify(gold));
  const ours = median(() => woodchuck("train", "sentences", corpus, "-o", model, "--no-english"));
  const theirs = python("nltk_punkt", [corpus, goldPath]);
  yield {
    job: "train sentences, 5 MB",
    peer: "NLTK Punkt",
    metric,
    ours: { ...ours, quality: figuresOf(woodchuck("eval", model, test, "--json")).f1 },
    theirs: { ...theirs, quality: figuresOf(theirs).f1 },
  };
}

export function* count(): Generator<Comparison> {
  const corpus = enwikiStart(100);
  for (const tokenizer of ["words", "whitespace"]) {
    const [ours, theirs] = [
      woodchuck(
        "count",
        corpus,
        "--tokenizer",
        tokenizer,
        "--normalize",
        "none",
        "--no-straighten-quotes",
        "--json",
      ),
      python("python_counter", [corpus, tokenizer]),
    ].map((run) => ({ ...run, quality: figuresOf(run).types }));
    yield { job: `count ${tokenizer}, 100 MB`, peer: "Python's Counter", metric: "types", ours, theirs };
  }
}

export function* links(): Generator<Comparison> {
  const lines = linesOf(enwikiStart(5));
  yield {
    job: "extract URLs and e-mail addresses, 5 MB",
    peer: "linkifyjs",
    metric: "matches",
    ours: timeOver(lines, (line) => extract(line, ["url", "email"])),
    theirs: timeOver(lines, (line) => find(line)),
  };
}
