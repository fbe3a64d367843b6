import { existsSync } from "node:fs";
import { scoreTags, type TaggedSentence } from "@woodchuck/tagging";
import { loadTagger, readTagged } from "@woodchuck/tagging/node";
import { dataPath, median, python, type Run, woodchuck, workPath } from "./measure";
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
const pathOf = ({ name, extension }: DataSet, split: string) => dataPath(`${name}/${split}.${extension}`);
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

/** One pass over the test and the training split, on one thread, by a model that has just been opened. */
export async function* tagging(): AsyncGenerator<Comparison> {
  for (const set of dataSets()) {
    const test = await read(set, "test");
    const sentences = [...test, ...(await read(set, "train"))];
    const tokens = sentences.reduce((sum, { words }) => sum + words.length, 0);
    const rateOf = (seconds: number) =>
      `${(1000 * Math.round(tokens / seconds / 1000)).toLocaleString("en")} tokens/s`;
    if (!existsSync(modelPath(set, "lbfgs"))) crfsuite(set, "lbfgs", "lbfgs", "train");
    const peers = [
      [
        "hmm",
        "NLTK's TnT",
        python(
          "nltk_tnt",
          ["train", "test", "train"].map((split) => pathOf(set, split)),
        ),
      ],
      ["crf", "python-crfsuite", crfsuite(set, "tag", "lbfgs", "test", "train")],
    ] as const;
    for (const [kind, peer, theirs] of peers) {
      train(set, kind);
      const passes = [];
      for (let pass = 0; pass < 3; pass++) {
        const tagger = await loadTagger(modelPath(set, `${kind}.wck`));
        const startedAt = performance.now();
        const tags = sentences.map((sentence) => tagger.bestTags(sentence));
        passes.push({ seconds: (performance.now() - startedAt) / 1000, tags });
      }
      const { seconds, tags } = passes.sort((a, b) => a.seconds - b.seconds)[1];
      yield {
        job: `tag ${set.name} with ${kind}, ${rateOf(seconds)}`,
        peer: `${peer}, ${rateOf(theirs.seconds)}`,
        metric: set.metric,
        ours: { seconds, megabytes: NaN, quality: qualityOf(set, test, tags) },
        theirs: { ...theirs, quality: qualityOf(set, test, tagsOf(theirs)) },
      };
    }
  }
}
