// Keeps the lines that read like a clean text: npx tsx examples/perplexity-filter.ts [clean.txt crawl.txt]
import { scoreText, trainNgram } from "@woodchuck/classic";
import { readLines } from "@woodchuck/core/node";
import { sentencesSince } from "./data";

const CRAWL = [
  "We will work with Congress to create new jobs.",
  "click here cookie login newsletter subscribe sitemap",
  "Every child deserves a good school.",
  "xq7 zzkf 0x3fa9 qwpl vvv jjk",
  "jobs the to with create will Congress new we work",
];

async function* linesOf(path: string) {
  for await (const { text } of readLines(path)) yield text;
}

const [cleanPath, crawlPath] = process.argv.slice(2);
const training: string[] = [];
const heldOut: string[] = [];
for await (const line of cleanPath ? linesOf(cleanPath) : sentencesSince(1945))
  if (line.trim()) ((training.length + heldOut.length) % 20 === 0 ? heldOut : training).push(line);

const model = await trainNgram(training, { order: 3, lowercase: true });
const perplexityOf = (line: string) => scoreText(model, line).perplexity ?? Infinity;

// The limit is one that 95% of clean lines meet, among those that the model has not seen.
const limit = heldOut.map(perplexityOf).sort((a, b) => a - b)[Math.floor(0.95 * heldOut.length)];
console.error(`Lines with a perplexity over ${limit.toFixed(0)} are dropped.`);
for await (const line of crawlPath ? linesOf(crawlPath) : CRAWL)
  if (perplexityOf(line) <= limit) console.log(line);
