// Times one English lemmatizer, from its import to the last word. Case is ignored.
import process from "node:process";
import { performance } from "node:perf_hooks";
import { readConllu } from "@woodchuck/core/node";

const REPEATS = 100;
const METHODS = { NOUN: "noun", VERB: "verb", ADJ: "adjective" };
const loaders = {
  async woodchuck() {
    const { englishLemmatizer } = await import("@woodchuck/text");
    return (form, tag) => englishLemmatizer.lemmatize(form, tag);
  },
  async wink() {
    const { default: wink } = await import("wink-lemmatizer");
    return (form, tag) => wink[METHODS[tag]](form);
  },
};

const [name, path] = process.argv.slice(2);
const examples = [];
for await (const { words } of readConllu(path)) {
  for (const { form, lemma, upos } of words)
    if (lemma && upos in METHODS) examples.push([form.toLowerCase(), upos, lemma.toLowerCase()]);
}

const startedAt = performance.now();
const lemmatize = await loaders[name]();
let right = 0;
for (let repeat = 0; repeat < REPEATS; repeat++)
  for (const [form, tag, lemma] of examples) if (lemmatize(form, tag) === lemma) right++;
const seconds = (performance.now() - startedAt) / 1000;
process.stdout.write(JSON.stringify({ seconds, quality: right / (REPEATS * examples.length) }));
