import { join } from "node:path";
import {
  type Classifier,
  type Controls,
  evaluateClassifier,
  type LanguageModel,
  pickOptions,
} from "@woodchuck/core";
import { exampleReaderOptions, readCorpus, readExamples, textReaderOptions } from "@woodchuck/core/node";
import { taggedReaderOptions } from "@woodchuck/tagging/node";
import { familyOf } from "../families/family";
import { type AnyModel, columnsOf, taggedColumnsOf } from "../models";
import { noteUnknownLabels } from "../terminal/scores";
import { examplesOf } from "./held-out";
import type { Input, Metrics, Trial } from "./trial";

type Scored = Trial & { score: Input };

/** Scores a model as `eval` does, reading the data with those of the trial's options that its training data was read with. */
export async function scoreModel(
  model: AnyModel,
  root: string,
  trial: Scored,
  controls: Controls & { threads?: number },
): Promise<{ metrics: Metrics; details: object }> {
  if (model.family === "classifier") return scoreClassifier(model, root, trial, controls);
  const path = join(root, trial.score.path);
  const { json: details } = await familyOf(model).evaluate(path, {
    ...readingFor(model, trial.options),
    ...(model.family === "language-model" ? controls : { onProgress: controls.onProgress }),
  });
  const metrics = numbersOf(details);
  if (model.family === "language-model" && "log10Probability" in metrics)
    metrics.bitsPerByte = await bitsPerByte(model, path, trial.options, metrics.log10Probability);
  return { metrics, details };
}

const numbersOf = (details: object): Metrics =>
  Object.fromEntries(Object.entries(details).filter(([, value]) => Number.isFinite(value)));

async function scoreClassifier(model: Classifier, root: string, trial: Scored, { onProgress }: Controls) {
  const { train, held } = examplesOf(root, trial);
  const reading = {
    ...pickOptions(exampleReaderOptions, trial.options),
    preferredColumns: columnsOf(model),
    onProgress,
  };
  const examples = held ?? readExamples(join(root, trial.score.path), reading);
  const details = await evaluateClassifier(model, examples, { train, onProgress });
  noteUnknownLabels(details.unknownLabels, reading);
  const metrics = numbersOf(details);
  if (model.rule.multiLabel) metrics.multiLabel = 1;
  if (details.overlap?.count) metrics.alsoInTraining = details.overlap.count;
  return { metrics, details };
}

function readingFor(model: AnyModel, options: object) {
  switch (model.family) {
    case "tagger":
      return {
        tagged: { ...pickOptions(taggedReaderOptions, options), preferredColumns: taggedColumnsOf(model) },
      };
    // These are scored on another sort of file than they are trained on.
    case "vectors":
    case "speller":
      return {};
    default:
      return { ...pickOptions(exampleReaderOptions, options), preferredColumns: columnsOf(model) };
  }
}

/**
 * Perplexity is per token, and falls as more words become `<unk>`. Dividing by bytes, and charging each unknown
 * word for its spelling, puts all tokenizers and vocabularies on one scale.
 */
async function bitsPerByte(model: LanguageModel, path: string, options: object, log10Probability: number) {
  const reading = { ...pickOptions(textReaderOptions, options), preferredColumns: columnsOf(model) };
  let bytes = 0;
  for await (const passage of readCorpus(path, reading)) {
    for (const spelling of model.vocabulary.encodeLines(passage).log10Spellings) log10Probability += spelling;
    for (const line of passage.split(/\r?\n/)) if (line.trim() !== "") bytes += Buffer.byteLength(line) + 1;
  }
  return (-log10Probability * Math.log2(10)) / bytes;
}
