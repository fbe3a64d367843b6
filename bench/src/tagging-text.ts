import { createRequire } from "node:module";
import { type TaggedSentence, trainHmm } from "@woodchuck/tagging";
import { readTagged } from "@woodchuck/tagging/node";
import type * as Natural from "natural";
import { dataPath } from "./measure";
import type { Comparison, Result } from "./table";

async function read(treebank: string, split: string): Promise<TaggedSentence[]> {
  const sentences: TaggedSentence[] = [];
  for await (const sentence of readTagged(dataPath(`${treebank}/${split}.conllu.gz`)))
    sentences.push(sentence);
  return sentences;
}

/** Where each word starts and ends, among the characters that are not white space. */
function placesOf(words: readonly string[]): string[] {
  let end = 0;
  return words.map((word) => `${end}-${(end += word.replace(/\s/g, "").length)}`);
}

function scored(test: readonly TaggedSentence[], split: (text: string) => readonly string[]): Result {
  const startedAt = performance.now();
  const found = test.map(({ text = "" }) => split(text));
  const seconds = (performance.now() - startedAt) / 1000;
  let [correct, total] = [0, 0];
  test.forEach(({ words }, at) => {
    const gold = new Set(placesOf(words));
    correct += placesOf(found[at]).filter((place) => gold.has(place)).length;
    total += words.length + found[at].length;
  });
  return { seconds, megabytes: NaN, quality: (2 * correct) / total };
}

/** How closely a tagger splits raw text into a treebank's words. The peer has fixed rules, and finds no sentences. */
export async function* taggingText(): AsyncGenerator<Comparison> {
  const tokenizers = createRequire(import.meta.url)("natural/lib/natural/tokenizers") as typeof Natural;
  const peer = new tokenizers.TreebankWordTokenizer();
  for (const treebank of ["ud-ewt", "ud-lithuanian"]) {
    const [train, test] = [await read(treebank, "train"), await read(treebank, "test")];
    const theirs = scored(test, (text) => peer.tokenize(text));
    for (const hasText of [true, false]) {
      const model = await trainHmm(hasText ? train : train.map(({ words, tags }) => ({ words, tags })));
      yield {
        job: `split ${treebank}, learned ${hasText ? "with" : "without"} its text`,
        peer: "natural's Treebank tokenizer",
        metric: "word F1",
        ours: scored(test, (text) => model.split(text).flatMap(({ words }) => words)),
        theirs,
      };
    }
  }
}
