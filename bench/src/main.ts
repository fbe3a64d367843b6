// Runs Woodchuck beside its peers and prints a Markdown table. Name benchmarks to run only those.
import { availableParallelism, cpus } from "node:os";
import { bpe } from "./bpe";
import { bulk } from "./bulk";
import { auto, logreg, mlp, svm } from "./classifiers";
import { distance, nearest } from "./distance";
import { folds } from "./evaluation";

import { glove } from "./glove";
import { phrases } from "./phrases";
import { lsa } from "./lsa";
import { woodchuck } from "./measure";
import { count, links, sentences } from "./running-text";
import { lemmas, morph } from "./morphology";
import { rnnlm } from "./neural-lm";
import { ngram } from "./ngram";
import { cbow, skipgram, smallCorpus, subwords } from "./word2vec";
import { spell, spellText } from "./spell";
import { sweep } from "./sweep";
import { type Comparison, HEADER, rowOf } from "./table";
import { crf, perceptronTagger, tagging } from "./tagging";
import { taggingText } from "./tagging-text";
import { tokenizers } from "./tokenizers";
import { vectorQueries } from "./vector-queries";

const benchmarks: Record<string, () => Iterable<Comparison> | AsyncIterable<Comparison>> = {
  logreg,
  svm,
  mlp,
  rnnlm,
  auto,
  folds,
  sweep,
  bulk,
  skipgram,
  cbow,
  subwords,
  "small-corpus": smallCorpus,
  "vector-queries": vectorQueries,
  glove,
  phrases,
  lsa,
  ngram,
  tokenizers,
  sentences,
  count,
  links,
  bpe,
  distance,
  nearest,
  spell,
  "spell-text": spellText,
  morph,
  lemmas,
  crf,
  "perceptron-tagger": perceptronTagger,
  tagging,
  "tagging-text": taggingText,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
if (!chosen.every((name) => name in benchmarks))
  throw new Error(`The benchmarks are: ${Object.keys(benchmarks).join(", ")}.`);

const starts = Array.from({ length: 11 }, () => woodchuck("--help").seconds).sort((a, b) => a - b);
console.log(
  `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}; --help takes ${(1000 * starts[5]).toFixed(0)} ms.\n`,
);
console.log(HEADER);
for (const name of chosen) for await (const comparison of benchmarks[name]()) console.log(rowOf(comparison));
