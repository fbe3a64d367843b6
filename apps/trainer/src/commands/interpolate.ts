import { interpolateModels, interpolationOptions } from "@woodchuck/classic";
import { pickOptions } from "@woodchuck/core";
import { readCorpus, saveModel, textReaderOptions } from "@woodchuck/core/node";
import type { Command } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { openLanguageModel } from "../models";
import { checkOutputOf, MODEL_FILE } from "../output-files";
import { percent, printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";

interface Flags extends OutputFlags {
  output: string;
  dev?: string;
}

export default function define(command: Command): void {
  command
    .argument("<first>", "a language model, whose way of reading text the mixture takes")
    .argument("<second>", "another with the same vocabulary")
    .requiredOption("-o, --output <model>", "the model file to write")
    .option("--dev <data>", "held-out text on which to fit the weight")
    .action(async (first: string, second: string, flags: Flags) => {
      const { output, dev } = flags;
      const options = pickOptions(interpolationOptions, flags);
      await checkOutputOf(MODEL_FILE, output, [first, second, ...(dev === undefined ? [] : [dev])]);
      const model = await withProgress(flags, async (controls) => {
        const reading = { ...pickOptions(textReaderOptions, flags), ...controls };
        return interpolateModels(
          await openLanguageModel(first, controls),
          await openLanguageModel(second, controls),
          {
            ...options,
            ...controls,
            dev: dev === undefined ? undefined : readCorpus(dev, reading),
          },
        );
      });
      await saveModel(model, output);
      const { weight } = model;
      const line = `saved ${output}: ${percent(weight)} of ${first} and ${percent(1 - weight)} of ${second}`;
      await printReport({ json: { output, weight }, lines: [line] }, flags.json);
    });
  addFlags(addOutputFlags(command), interpolationOptions);
  addFlags(command, textReaderOptions, "Reading the data:");
  withExample(command, "woodchuck interpolate general.wck tickets.wck --dev held-out.txt -o mixed.wck");
}
