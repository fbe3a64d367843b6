// Times one JavaScript library in a process of its own. Usage: <job> <file of two JSON lists> <rounds>
import { readFileSync } from "node:fs";
import { levenshtein, WordIndex } from "@woodchuck/text";
import { distance } from "fastest-levenshtein";

const [job, path, rounds] = process.argv.slice(2);
const [first, second] = JSON.parse(readFileSync(path, "utf8")) as string[][];

function sumOfDistances(measure: (a: string, b: string) => number): number {
  let sum = 0;
  for (let pair = 0; pair < first.length; pair++) sum += measure(first[pair], second[pair]);
  return sum;
}

const jobs: Record<string, () => number> = {
  woodchuck: () => sumOfDistances(levenshtein),
  "fastest-levenshtein": () => sumOfDistances(distance),
  nearest() {
    const index = new WordIndex(first);
    return second.reduce((matches, query) => matches + index.within(query).length, 0);
  },
};

const startedAt = performance.now();
let total = 0;
for (let round = 0; round < Number(rounds); round++) total += jobs[job]();
console.log(JSON.stringify({ seconds: (performance.now() - startedAt) / 1000, total }));
