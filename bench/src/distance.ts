import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { Random } from "@woodchuck/core";
import { dataPath, figuresOf, measure, median, python, type Run, workPath } from "./measure";
import type { Comparison } from "./table";

const JOB = fileURLToPath(new URL("distance-job.ts", import.meta.url));
const PAIRS = 1000;
/** Letters in a string, and how often the pairs are gone through. */
const SIZES = [
  [8, 5000],
  [64, 500],
  [1000, 4],
];

/** Like the Python peers, a job reports its own time, which leaves out starting and reading the strings. */
function javascript(...args: string[]): Run {
  const run = measure(process.execPath, ["--import", "tsx", JOB, ...args]);
  return { ...run, seconds: figuresOf(run).seconds };
}

function saved(first: string[], second: string[]): string {
  writeFileSync(workPath("distance.json"), JSON.stringify([first, second]));
  return workPath("distance.json");
}

const resultOf = (run: Run, items: number) => ({ ...run, quality: figuresOf(run).total / items });

export function* distance(): Generator<Comparison> {
  const random = new Random(1);
  for (const [letters, rounds] of SIZES) {
    const word = () => String.fromCharCode(...Array.from({ length: letters }, () => 97 + random.below(26)));
    const words = () => Array.from({ length: PAIRS }, word);
    const args = [saved(words(), words()), String(rounds)];
    const pairs = PAIRS * rounds;
    const ours = resultOf(
      median(() => javascript("woodchuck", ...args)),
      pairs,
    );
    const job = `Levenshtein, ${pairs.toLocaleString("en")} pairs of ${letters} letters`;
    const peers = {
      "fastest-levenshtein": () => javascript("fastest-levenshtein", ...args),
      RapidFuzz: () => python("rapidfuzz_distance", ["pairs", ...args]),
    };
    for (const [peer, run] of Object.entries(peers))
      yield { job, peer, metric: "mean distance", ours, theirs: resultOf(median(run), pairs) };
  }
}

/** Misspellings looked up among the words of Wikipedia. Woodchuck's time includes building its index. */
export function* nearest(): Generator<Comparison> {
  const text = gunzipSync(readFileSync(dataPath("enwiki/enwiki.txt.gz"))).toString();
  const words = new Set<string>();
  for (const [word] of text.toLowerCase().matchAll(/\p{L}+/gu)) words.add(word);
  const queries = readFileSync(dataPath("spelling/birkbeck.dat"), "utf8")
    .toLowerCase()
    .split(/\s+/)
    .filter((word, line) => line % 8 === 0 && /^[a-z]+$/.test(word));
  const args = ["nearest", saved([...words], queries), "1"];
  yield {
    job: `Words within 2 edits, ${queries.length.toLocaleString("en")} queries in ${words.size.toLocaleString("en")}`,
    peer: "RapidFuzz",
    metric: "matches a query",
    ours: resultOf(
      median(() => javascript(...args)),
      queries.length,
    ),
    theirs: resultOf(python("rapidfuzz_distance", args), queries.length),
  };
}
