// Finds names in a text: npx tsx examples/entity-tagger.ts [labelled.jsonl] [text]
import { trainCrf } from "@woodchuck/tagging";
import { readTagged } from "@woodchuck/tagging/node";
import { NAMES } from "./data";

const [path = NAMES, text = "Lise Meitner moved from Berlin to Sweden. The Nobel Institute hired her."] =
  process.argv.slice(2);
const tagger = await trainCrf(readTagged(path));

for (const { type, text: name, start, end, confidence } of tagger.tag(text).entities)
  console.log(`${type}\t${name}\t${start}-${end}\t${confidence.toFixed(2)}`);
