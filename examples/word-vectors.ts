// Word vectors for one domain: npx tsx examples/word-vectors.ts [corpus.txt] [word...]
import { readCorpus } from "@woodchuck/core/node";
import { trainSkipgram } from "@woodchuck/neural";
import { sentencesSince } from "./data";

const [path, ...words] = process.argv.slice(2);
const vectors = await trainSkipgram(path ? readCorpus(path) : sentencesSince(1945), { phrases: true });

for (const word of path ? words : ["inflation", "health care", "schools"]) {
  const neighbours = vectors.vector(word) ? vectors.neighbours(word, 6) : [];
  console.log(`${word}: ${neighbours.map((neighbour) => neighbour.word).join(", ") || "not in the text"}`);
}
console.log(`${vectors.size} words and phrases have vectors.`);
