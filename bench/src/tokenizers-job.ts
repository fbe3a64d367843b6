// One side of a comparison in `tokenizers.ts`. A process of its own gives it a cold start and its own peak memory.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type * as Natural from "natural";

const [side, job, timed, asked, answers] = process.argv.slice(2);
const linesOf = (path: string) => readFileSync(path, "utf8").slice(0, -1).split("\n");

interface Task {
  run(this: void, line: string): { length: number };
  show(this: void, line: string): string;
}

async function ours(): Promise<Task> {
  const { stem, tokenize } = await import("@woodchuck/text");
  if (job === "stems") return { run: stem, show: stem };
  const run = (line: string) => tokenize(line, "treebank");
  return {
    run,
    show: (line) =>
      run(line)
        .map((token) => token.text)
        .join(" "),
  };
}

/** Only the part in use is loaded: natural's main entry brings in database drivers. */
function theirs(): Task {
  const part = (name: string) =>
    createRequire(import.meta.url)(`natural/lib/natural/${name}`) as typeof Natural;
  if (job === "stems") {
    const { PorterStemmer } = part("stemmers");
    const run = (word: string) => PorterStemmer.stem(word);
    return { run, show: run };
  }
  const tokenizer = new (part("tokenizers").TreebankWordTokenizer)();
  const run = (line: string) => tokenizer.tokenize(line);
  return { run, show: (line) => run(line).join(" ") };
}

const { run, show } = side === "ours" ? await ours() : theirs();
const startedAt = performance.now();
let produced = 0;
// An array of all the lines would cost more in garbage collection than stemming them does.
const text = readFileSync(timed, "utf8");
for (let start = 0, end; (end = text.indexOf("\n", start)) >= 0; start = end + 1)
  produced += run(text.slice(start, end)).length;
const seconds = (performance.now() - startedAt) / 1000;

const expected = linesOf(answers);
const quality = linesOf(asked).filter((line, at) => show(line) === expected[at]).length / expected.length;
console.log(JSON.stringify({ seconds, quality, produced }));
