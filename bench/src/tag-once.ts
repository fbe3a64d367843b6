// Times one pass of a tagger in a process that has tagged nothing yet. Usage: model columns file…
import type { TaggedSentence } from "@woodchuck/tagging";
import { loadTagger, readTagged } from "@woodchuck/tagging/node";

const [model, featureColumns, ...paths] = process.argv.slice(2);
const sentences: TaggedSentence[] = [];
for await (const sentence of readTagged(paths, featureColumns ? { featureColumns } : {}))
  sentences.push(sentence);
const tagger = await loadTagger(model);
const startedAt = performance.now();
const tags = sentences.map((sentence) => tagger.bestTags(sentence));
process.stdout.write(JSON.stringify({ seconds: (performance.now() - startedAt) / 1000, tags }));
