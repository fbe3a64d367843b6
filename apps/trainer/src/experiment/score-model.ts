import { type Controls, type LanguageModel, pickOptions } from "@woodchuck/core";
import { exampleReaderOptions, readCorpus, textReaderOptions } from "@woodchuck/core/node";
import { taggedReaderOptions } from "@woodchuck/tagging/node";
import { familyOf } from "../families/family";
import { type AnyModel, columnsOf, taggedColumnsOf } from "../models";
import type { Metrics } from "./trial";

/** Scores a model as `eval` does, reading the data with those of `options` that its training data was read with. */
export async function scoreModel(
  model: AnyModel,
  path: string,
  options: object,
  controls: Controls & { threads?: number },
): Promise<{ metrics: Metrics; details: object }> {
  const { json: details } = await familyOf(model).evaluate(path, {
    ...readingFor(model, options),
    ...(model.family === "language-model" ? controls : { onProgress: controls.onProgress }),
  });
  const metrics = Object.fromEntries(Object.entries(details).filter(([, value]) => Number.isFinite(value)));
  if (model.family === "language-model" && "log10Probability" in metrics)
    metrics.bitsPerByte = await bitsPerByte(model, path, options, metrics.log10Probability as number);
  if (model.family === "classifier" && model.rule.multiLabel) metrics.multiLabel = 1;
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
