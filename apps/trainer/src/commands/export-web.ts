import { compressClassifier, compressOptions, LinearClassifier } from "@woodchuck/classic";
import {
  type Classifier,
  type Controls,
  encodeModel,
  evaluateClassifier,
  OptionError,
  pickOptions,
} from "@woodchuck/core";
import { exampleReaderOptions, readExamples } from "@woodchuck/core/node";
import { columnsOf, openModel } from "../models";
import { aligned, grouped, percent, type Report } from "../terminal/output";

/** A pruned and quantised copy of a classifier, with what that saved and, given `flags.test`, what it cost. */
export async function exportForWeb(
  path: string,
  flags: { test?: string },
  controls: Controls,
): Promise<{ bytes: Uint8Array; report: Report }> {
  const model = await openModel(path, controls);
  if (!(model instanceof LinearClassifier))
    throw new OptionError(
      `${path} is a model of kind ${model.provenance.kind}, and this needs a linear classifier`,
    );
  const small = compressClassifier(model, pickOptions(compressOptions, flags));
  const bytes = encodeModel(small);

  const figuresOf = async (classifier: Classifier, size: number, notes: Controls) => {
    const reading = {
      ...pickOptions(exampleReaderOptions, flags),
      preferredColumns: columnsOf(model),
      ...notes,
    };
    const scores =
      flags.test === undefined
        ? undefined
        : await evaluateClassifier(classifier, readExamples(flags.test, reading));
    return {
      bytes: size,
      features: classifier.featureCount,
      accuracy: scores?.accuracy,
      macroF1: scores?.macroF1,
      precision: scores?.answeredPrecision,
      coverage: scores?.coverage,
    };
  };
  const json = {
    before: await figuresOf(model, encodeModel(model).length, controls),
    after: await figuresOf(small, bytes.length, {}),
  };
  const abstains = !model.rule.multiLabel && model.rule.thresholds.some(Boolean);
  const shown = flags.test === undefined ? 0 : abstains ? 4 : 2;
  const rows = Object.entries(json).map(
    ([name, { bytes, features, accuracy, macroF1, precision, coverage }]) => [
      name,
      grouped(bytes),
      grouped(features),
      ...[accuracy, macroF1, precision, coverage].slice(0, shown).map((score = 0) => percent(score)),
    ],
  );
  const header = [
    "",
    "bytes",
    "features",
    ...["accuracy", "macro F1", "precision", "answered"].slice(0, shown),
  ];
  return { bytes, report: { json, lines: aligned([header, ...rows]) } };
}
