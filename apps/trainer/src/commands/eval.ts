import { OptionError, pickOptions } from "@woodchuck/core";
import { exampleReaderOptions } from "@woodchuck/core/node";
import type { Command } from "commander";
import { familyOf } from "../families/family";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { columnsOf, openModel } from "../models";
import { printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";

export default function define(command: Command): void {
  command
    .argument("<model>", "the model to score")
    .argument(
      "<data>",
      "labelled examples for a classifier; scored word pairs or analogies for word vectors; text for a tokenizer; CoNLL-U for a lemmatizer or a sentence splitter",
    )
    .option("--train <data>", "a classifier's training data, in which to look for the test examples")
    .action(async (modelPath: string, dataPath: string, flags: OutputFlags & { train?: string }) => {
      const report = await withProgress(flags, async (controls) => {
        const model = await openModel(modelPath, controls);
        if (flags.train !== undefined && model.family !== "classifier")
          throw new OptionError(
            `\`train\` is for classifiers, and ${modelPath} is a model of kind ${model.provenance.kind}`,
          );
        const reading = { ...pickOptions(exampleReaderOptions, flags), preferredColumns: columnsOf(model) };
        return familyOf(model).evaluate(dataPath, { ...reading, ...controls }, flags.train);
      });
      await printReport(report, flags.json);
    });
  addFlags(addOutputFlags(command), exampleReaderOptions, "Reading the data:");
  withExample(
    command,
    "woodchuck eval tickets.wck test.csv --train tickets.csv",
    "woodchuck eval vectors.wck analogies.txt",
  );
}
