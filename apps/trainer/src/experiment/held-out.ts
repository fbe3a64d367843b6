import { join } from "node:path";
import { type Example, holdOut, pickOptions, Random, type Source } from "@woodchuck/core";
import { exampleReaderOptions, readExamples } from "@woodchuck/core/node";
import type { TrainingData } from "../training";
import type { Shares, Trial } from "./trial";

type Parts = Record<"train" | "dev" | "test", Example[]>;

/** The test examples go first, so that they are the same with any share for dev. */
async function split(source: Source<Example>, { dev, test = 0 }: Shares): Promise<Parts> {
  const all: Example[] = [];
  for await (const example of source) all.push(example);
  const take = (examples: Example[], share?: number) =>
    share ? holdOut(examples, share, new Random(1)) : { held: [], rest: examples };
  const first = take(all, test);
  const second = take(first.rest, dev && dev / (1 - test));
  return { train: second.rest, dev: second.held, test: first.held };
}

/** Gives the parts of `source`, which is read once, when the first is. */
function partsOf(source: Source<Example>, shares: Shares) {
  let parts: Promise<Parts> | undefined;
  return async function* (name: keyof Parts): AsyncGenerator<Example> {
    yield* (await (parts ??= split(source, shares)))[name];
  };
}

/** Takes a trial's shares out of its training data. */
export function withoutShares({ shares, tune }: Trial, sources: TrainingData): TrainingData {
  if (!shares) return sources;
  const part = partsOf(sources.data as Source<Example>, shares);
  return { data: part("train"), dev: tune?.part ? part(tune.part) : sources.dev };
}

/** What a classifier was trained on, and the examples to score it on if they were held out of the same files. */
export function examplesOf(root: string, { train, options, shares, score }: Trial) {
  const paths = train.map(({ path }) => join(root, path));
  const all = readExamples(paths, pickOptions(exampleReaderOptions, options));
  if (!shares) return { train: all };
  const part = partsOf(all, shares);
  return { train: part("train"), held: score?.part && part(score.part) };
}
