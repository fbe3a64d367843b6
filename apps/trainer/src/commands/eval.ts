import { analogyOptions } from "@woodchuck/classic";
import { option, OptionError, pickOptions } from "@woodchuck/core";
import { exampleReaderOptions } from "@woodchuck/core/node";
import { taggerEvaluationOptions } from "@woodchuck/tagging";
import { taggedReaderOptions } from "@woodchuck/tagging/node";
import type { Command } from "commander";
import { familyOf } from "../families/family";
import { addFlags, addOutputFlags, type OutputFlags, withExample, without } from "../flags";
import { checkFlagsFit, columnsOf, openModel, taggedColumnsOf } from "../models";
import { threadOptions } from "../prediction/threads";
import { addReportFlag, checkReportPath, type ReportFlag, writeReport } from "../report/report-file";
import { printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";

const languageOptions = {
  carryContext: {
    ...option.flag(false, "score each line in the context of those before it (default: if the model can)"),
    fallback: undefined as boolean | undefined,
  },
  ...threadOptions,
};

const taggerOptions = { ...taggerEvaluationOptions, ...without(taggedReaderOptions, exampleReaderOptions) };

interface Flags extends OutputFlags, ReportFlag {
  train?: string;
}

export default function define(command: Command): void {
  command
    .argument("<model>", "the model to score")
    .argument(
      "<data>",
      "labelled examples for a classifier; scored word pairs or analogies for word vectors; held-out text for a language model; misspellings with their corrections for a speller; text for a tokenizer; tagged sentences for a tagger; CoNLL-U for a lemmatizer or a sentence splitter",
    )
    .option("--train <data>", "a classifier's training data, in which to look for the test examples")
    .action(async (modelPath: string, dataPath: string, flags: Flags) => {
      const { report: reportPath, train } = flags;
      if (reportPath !== undefined)
        await checkReportPath(reportPath, [modelPath, dataPath, ...(train ? [train] : [])]);
      const { scores, report } = await withProgress(flags, async (controls) => {
        const model = await openModel(modelPath, controls);
        if (flags.train !== undefined && model.family !== "classifier")
          throw new OptionError(
            `\`train\` is for classifiers, and ${modelPath} is a model of kind ${model.provenance.kind}`,
          );
        checkFlagsFit(model, modelPath, flags, languageOptions);
        const language = model.family === "language-model" && pickOptions(languageOptions, flags);
        checkFlagsFit(model, modelPath, flags, taggerOptions, "tagger");
        const tagging = model.family === "tagger" && {
          ...pickOptions(taggerEvaluationOptions, flags),
          tagged: { ...pickOptions(taggedReaderOptions, flags), preferredColumns: taggedColumnsOf(model) },
        };
        checkFlagsFit(model, modelPath, flags, analogyOptions, "vectors");
        const vectors = model.family === "vectors" && { analogies: pickOptions(analogyOptions, flags) };
        const reading = { ...pickOptions(exampleReaderOptions, flags), preferredColumns: columnsOf(model) };
        const report = reportPath
          ? (await import("../report/evaluation-report")).followEvaluation(model, modelPath, dataPath)
          : undefined;
        const options = { ...reading, ...language, ...tagging, ...vectors, ...controls, ...report?.watching };
        return { scores: await familyOf(model).evaluate(dataPath, options, train), report };
      });
      await printReport(scores, flags.json);
      if (reportPath && report) await writeReport(reportPath, () => report.page(scores.json));
    });
  addFlags(addOutputFlags(addReportFlag(command)), languageOptions, "Language models:");
  addFlags(command, analogyOptions, "Word vectors:");
  addFlags(command, taggerOptions, "Taggers:");
  addFlags(command, exampleReaderOptions, "Reading the data:");
  withExample(
    command,
    "woodchuck eval tickets.wck test.csv --train tickets.csv",
    "woodchuck eval news.wck held-out.txt",
    "woodchuck eval names.wck test.conll",
    "woodchuck eval vectors.wck analogies.txt",
  );
}
