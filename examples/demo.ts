// Trains word vectors and a classifier on the State of the Union addresses, and shows them at work.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type Address, addresses as readAddresses, sentencesOf } from "./data";

const BIN = fileURLToPath(import.meta.resolve("woodchuck/bin/woodchuck.js"));
const PASSAGE_SENTENCES = 3;
const addresses = readAddresses();

function eraOf({ year }: Address): string {
  return year < 1861 ? "1790-1860" : year < 1933 ? "1861-1932" : year < 1981 ? "1933-1980" : "since 1981";
}

function passagesOf(address: Address): string[] {
  const sentences = sentencesOf(address);
  return Array.from({ length: sentences.length / PASSAGE_SENTENCES }, (_, index) => {
    const text = sentences.slice(index * PASSAGE_SENTENCES, (index + 1) * PASSAGE_SENTENCES).join(" ");
    return JSON.stringify({ text, label: eraOf(address) });
  });
}

function save(name: string, lines: string[]): void {
  writeFileSync(`demo/${name}`, `${lines.join("\n")}\n`);
}

function woodchuck(command: string): void {
  console.log(`\n$ npx woodchuck ${command}`);
  execFileSync(process.execPath, [BIN, ...command.split(" ")], {
    stdio: "inherit",
  });
}

mkdirSync("demo", { recursive: true });
save("speeches.txt", addresses.flatMap(sentencesOf));
// Whole addresses are held out, so that no test passage has a neighbour in the training data.
save("train.jsonl", addresses.filter(({ year }) => year % 5 !== 0).flatMap(passagesOf));
save("test.jsonl", addresses.filter(({ year }) => year % 5 === 0).flatMap(passagesOf));
save("new.txt", [
  "A treaty with the tribes on our frontier has been laid before the Senate.",
  "The railroads and the great corporations must answer to the commission.",
  "The free world must meet the communist threat in the atomic age.",
  "Let's give our kids good jobs and health care.",
]);

console.log(`\nWord vectors from ${addresses.length} State of the Union addresses`);
woodchuck("train skipgram demo/speeches.txt -o demo/words.wck");
woodchuck("similar demo/words.wck railroads --top 5");
woodchuck("similar demo/words.wck inflation --top 5");
woodchuck("analogy demo/words.wck france french spain --top 3");

console.log("\nA classifier that dates a passage");
woodchuck("train logreg demo/train.jsonl -o demo/era.wck");
woodchuck("eval demo/era.wck demo/test.jsonl");
woodchuck("predict demo/era.wck demo/new.txt --explain");

console.log('\nThe data and models are in demo/. "npx woodchuck --help" lists the commands.');
