import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { scoreTags, type TaggedSentence } from "@woodchuck/tagging";
import { loadTagger, readTagged } from "@woodchuck/tagging/node";
import { dataPath, figuresOf, measure, median, python, type Run, woodchuck, workPath } from "./measure";
import type { Comparison } from "./table";

interface DataSet {
  readonly name: string;
  readonly extension: string;
  readonly metric: "accuracy" | "f1";
  /** Whether the linear taggers also read the second column, of parts of speech. */
  readonly column?: boolean;
}

const DATA_SETS: readonly DataSet[] = [
  { name: "ud-ewt", extension: "conllu.gz", metric: "accuracy" },
  { name: "ud-lithuanian", extension: "conllu.gz", metric: "accuracy" },
  { name: "conll2000", extension: "conll.gz", metric: "f1", column: true },
  { name: "conll2002-es", extension: "conll.gz", metric: "f1" },
  { name: "wnut17", extension: "conll", metric: "f1" },
];

/** `TAGGING_SETS`, a list with commas, picks some. */
const dataSets = () =>
  DATA_SETS.filter(({ name }) => process.env.TAGGING_SETS?.split(",").includes(name) ?? true);
const pathOf = ({ name, extension }: DataSet, split: string) =>
  split === "wikipedia" ? workPath("wikipedia.conllu") : dataPath(`${name}/${split}.${extension}`);
const modelPath = ({ name }: DataSet, kind: string) => workPath(`${name}.${kind}`);
const tagsOf = ({ stdout }: Run) => (JSON.parse(stdout) as { tags: string[][] }).tags;

async function read(set: DataSet, split: string): Promise<TaggedSentence[]> {
  const sentences: TaggedSentence[] = [];
  for await (const sentence of readTagged(pathOf(set, split), set.column ? { featureColumns: "2" } : {}))
    sentences.push(sentence);
  return sentences;
}

/** Both sides are scored by the same code. Tags past the end of `test` are left out. */
function qualityOf({ metric }: DataSet, test: readonly TaggedSentence[], tags: readonly string[][]): number {
  const gold = test.map((sentence) => sentence.tags);
  return scoreTags(gold, tags.slice(0, test.length))[metric] ?? NaN;
}

function train(set: DataSet, kind: string): Run {
  const columns = set.column && kind !== "hmm" ? ["--feature-columns", "2"] : [];
  return woodchuck("train", kind, pathOf(set, "train"), "-o", modelPath(set, `${kind}.wck`), ...columns);
}

function crfsuite(set: DataSet, job: string, algorithm: string, ...splits: string[]): Run {
  const files = splits.map((split) => pathOf(set, split));
  return python("crfsuite_tagger", [
    job,
    set.column ? "column" : "words",
    modelPath(set, algorithm),
    ...files,
  ]);
}

/** From file to model. */
async function* training(kind: string, algorithm: string, peer: string): AsyncGenerator<Comparison> {
  for (const set of dataSets()) {
    const test = await read(set, "test");
    const ours = median(() => train(set, kind));
    const theirs = crfsuite(set, algorithm, algorithm, "train");
    const tagger = await loadTagger(modelPath(set, `${kind}.wck`));
    const ourTags = test.map((sentence) => tagger.bestTags(sentence));
    const theirTags = tagsOf(crfsuite(set, "tag", algorithm, "test"));
    yield {
      job: `${kind} ${set.name}`,
      peer,
      metric: set.metric,
      ours: { ...ours, quality: qualityOf(set, test, ourTags) },
      theirs: { ...theirs, quality: qualityOf(set, test, theirTags) },
    };
  }
}

export const crf = () => training("crf", "lbfgs", "python-crfsuite, L-BFGS");
export const perceptronTagger = () =>
  training("perceptron-tagger", "ap", "python-crfsuite, averaged perceptron");

function tagOnce(set: DataSet, kind: string, splits: readonly string[]): Run {
  const run = measure(process.execPath, [
    "--import",
    "tsx",
    fileURLToPath(new URL("tag-once.ts", import.meta.url)),
    modelPath(set, `${kind}.wck`),
    set.column && kind !== "hmm" ? "2" : "",
    ...splits.map((split) => pathOf(set, split)),
  ]);
  // The memory would include tsx's.
  return { ...run, seconds: figuresOf(run).seconds, megabytes: NaN };
}

/** The first 10 MB of `enwiki`, cut into words as `set` is. Its tags are placeholders, and are not scored. */
async function writeWikipedia(set: DataSet): Promise<void> {
  const tagger = await loadTagger(modelPath(set, "hmm.wck"));
  const text = gunzipSync(readFileSync(dataPath("enwiki/enwiki.txt.gz"))).toString("utf8", 0, 1e7);
  const rows = (words: readonly string[]) =>
    words.map((word, at) => `${at + 1}\t${word}\t_\tX\t_\t_\t_\t_\t_\t_\n`);
  const sentences = text.split("\n").flatMap((line) => tagger.split(line));
  writeFileSync(pathOf(set, "wikipedia"), sentences.map(({ words }) => `${rows(words).join("")}\n`).join(""));
}

const jobsOf = ({ name }: DataSet) => [
  ...(name === "ud-ewt" ? [{ length: "test split and Wikipedia", splits: ["test", "wikipedia"] }] : []),
  { length: "test and training splits", splits: ["test", "train"] },
  { length: "test split", splits: ["test"] },
];

/** One pass on one thread, in a new process. Both sides leave out reading the files and opening the model. */
export async function* tagging(): AsyncGenerator<Comparison> {
  for (const set of dataSets()) {
    const test = await read(set, "test");
    if (!existsSync(modelPath(set, "lbfgs"))) crfsuite(set, "lbfgs", "lbfgs", "train");
    const tnt = (splits: string[]) =>
      python(
        "nltk_tnt",
        ["train", ...splits].map((split) => pathOf(set, split)),
      );
    const peers = [
      ["hmm", "NLTK's TnT", tnt],
      ["crf", "python-crfsuite", (splits: string[]) => crfsuite(set, "tag", "lbfgs", ...splits)],
    ] as const;
    for (const [kind, peer, runPeer] of peers) {
      train(set, kind);
      if (set.name === "ud-ewt" && kind === "hmm") await writeWikipedia(set);
      for (const { length, splits } of jobsOf(set)) {
        const ours = median(() => tagOnce(set, kind, splits));
        const theirs = runPeer(splits);
        const tokens = tagsOf(ours).flat().length;
        const rateOf = ({ seconds }: Run) =>
          `${(1000 * Math.round(tokens / seconds / 1000)).toLocaleString("en")} tokens/s`;
        yield {
          job: `tag ${set.name} with ${kind} from a cold start (${length}, ${tokens.toLocaleString("en")} tokens), ${rateOf(ours)}`,
          peer: `${peer}, ${rateOf(theirs)}`,
          metric: set.metric,
          ours: { ...ours, quality: qualityOf(set, test, tagsOf(ours)) },
          theirs: { ...theirs, quality: qualityOf(set, test, tagsOf(theirs)) },
        };
      }
    }
  }
}
