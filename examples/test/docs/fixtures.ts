import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";

const exampleData = (name) => readFileSync(new URL(`../../data/${name}`, import.meta.url), "utf8");
const lines = (items) => items.map((item) => `${item}\n`).join("");

const PEOPLE = ["Ana", "Omar", "Mei"];
const PLACES = ["New York", "Lagos", "Lima", "Oslo"];
const NOUNS = ["man", "woman", "king", "queen", "cat", "fox", "river", "market", "stock", "letter", "friend"];
const PREPOSITIONS = ["in", "near", "outside", "beyond", "from", "around", "above", "behind", "by"];
const VERBS = { saw: "see", found: "find", received: "receive", passed: "pass", liked: "like" };

/** Sentences of words, each with a lemma, a part of speech, a head, a relation and an entity tag. */
const sentences = Array.from({ length: 60 }, (_, at) => {
  const pick = (items) => items[at % items.length];
  const [verb, lemma] = pick(Object.entries(VERBS));
  const place = (word, index) => [word, word, "PROPN", 2, "obl", index ? "I-LOC" : "B-LOC"];
  return [
    [pick(PEOPLE), pick(PEOPLE), "PROPN", 2, "nsubj", "B-PER"],
    [verb, lemma, "VERB", 0, "root", "O"],
    ["the", "the", "DET", 4, "det", "O"],
    [pick(NOUNS), pick(NOUNS), "NOUN", 2, "obj", "O"],
    [pick(PREPOSITIONS), pick(PREPOSITIONS), "ADP", 6, "case", "O"],
    ...pick(PLACES).split(" ").map(place),
    [".", ".", "PUNCT", 2, "punct", "O"],
  ];
});

const texts = sentences.map((words) =>
  words
    .map(([word]) => word)
    .join(" ")
    .replace(" .", "."),
);
const inColumns = (row) => sentences.map((words) => lines(words.map((word, at) => row(word, at).join("\t"))));
const [ticketHeader, ...tickets] = exampleData("tickets.csv").trimEnd().split("\n");

/** The records of a file whose name is not in `BY_NAME`, so that most new snippets need no fixture of their own. */
const BY_EXTENSION = {
  ".txt": { records: texts },
  ".jsonl": { records: texts.map((text) => JSON.stringify({ text })) },
  ".csv": { header: [ticketHeader], records: tickets },
  ".tsv": {
    header: ["text\tlabel"],
    records: NOUNS.flatMap((noun) => [`a free ${noun}\tspam`, `my ${noun}\tham`]),
  },
  ".conll": { records: inColumns(([word, , , , , entity]) => [word, entity]) },
  ".conllu": {
    records: inColumns(([word, lemma, tag, head, relation], at) => [
      at + 1,
      word,
      lemma,
      tag,
      "_\t_",
      head,
      relation,
      "_\t_",
    ]),
  },
};

/** Which of every seven records a file gets, since an experiment refuses dev or test data that it trains on. */
function shareOf(name) {
  if (/dev|valid/.test(name)) return [0];
  return /test|held-out/.test(name) ? [1] : [2, 3, 4, 5, 6];
}

const BY_NAME = {
  "cities.txt": lines(PLACES),
  "doccano.jsonl": exampleData("names.jsonl"),
  "finnish.att": lines(["0\t1\ttalo\ttalo", "1\t2\t+Pl+Ine\tissa", "2"]),
  "glove.840B.300d.txt": lines(NOUNS.map((noun, at) => `${noun} ${at} 1 0.5`)),
  "products.txt": "card\ninvoice\n",
  "words.txt": lines(Object.values(VERBS)),
};

const EXPERIMENT =
  "data: { train: train.csv, dev: dev.csv }\nmodels: { nb: { sweep: { alpha: [0.1, 1] } } }\n";

/** The models that pages take for granted, as the arguments of `woodchuck train`. */
export const MODELS = {
  "general.wck": "ngram corpus.txt",
  "new.wck": "svm tickets.csv",
  "news.wck": "ngram corpus.txt",
  "ngram.wck": "ngram corpus.txt --tokenizer whitespace",
  "old.wck": "nb tickets.csv",
  "tickets.wck": "nb tickets.csv",
  "wiki.wck": "lsa corpus.txt --dim 8",
  "words.wck": "lsa corpus.txt --dim 8",
};

/** A tiny file for a name that the docs use, or `undefined`. */
export function contentOf(name) {
  if (name in BY_NAME) return BY_NAME[name];
  if (name.endsWith(".yaml")) return EXPERIMENT;
  if (name.endsWith(".gz")) {
    const content = contentOf(name.slice(0, -".gz".length));
    return content && gzipSync(content);
  }
  const { header = [], records } = BY_EXTENSION[extname(name)] ?? {};
  return records && lines([...header, ...records.filter((_, at) => shareOf(name).includes(at % 7))]);
}

/** The data files, models and folders (`rulings/`) that code names. */
export const filesNamedIn = (code) =>
  code.match(/(?<=^|[\s"'=])\w[\w./-]*(\.(txt|[ct]sv|jsonl|conllu?|yaml|att|gz|wck)|\/)(?=$|[\s"',])/g) ?? [];
