import { OptionError, pickOptions } from "@woodchuck/core";
import { readTexts, STDIN, textReaderOptions } from "@woodchuck/core/node";
import type { Command } from "commander";
import { familyOf, type PredictFlags } from "../families/family";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { columnsOf, openModel } from "../models";
import { print } from "../terminal/output";
import { withProgress } from "../terminal/progress";

export default function define(command: Command): void {
  command
    .argument("<model>", "the model to apply")
    .argument("[file]", "a text on each line, or a table with a text column; - is standard input", STDIN)
    .option(
      "--explain",
      "add the label's probability and the features behind it, or the tokens behind the ids",
    )
    .option("--no-special-tokens", "tokenizers: read special tokens in the text as plain text")
    .option("--no-template", "tokenizers: leave out the tokens that a tokenizer.json puts around each text")
    .option("--truncate", "tokenizers: apply the truncation that a tokenizer.json sets")
    .option("--pad", "tokenizers: apply the padding that a tokenizer.json sets")
    .action((modelPath: string, path: string, flags: OutputFlags & PredictFlags) =>
      withProgress(flags, async (controls) => {
        const model = await openModel(modelPath, controls);
        const predict = familyOf(model).predictor?.(flags);
        if (!predict)
          throw new OptionError(
            `${modelPath} holds word vectors, which predict nothing; try "woodchuck similar"`,
          );
        const reading = { ...pickOptions(textReaderOptions, flags), preferredColumns: columnsOf(model) };
        for await (const texts of readTexts(path, { ...reading, ...controls })) {
          // A result can be far longer than its text, so a batch is printed in parts.
          for (let first = 0; first < texts.length; first += 256)
            await print(texts.slice(first, first + 256).map(predict));
        }
      }),
    );
  addFlags(
    addOutputFlags(command, "print JSON Lines, with every label's probability"),
    textReaderOptions,
    "Reading the data:",
  );
  withExample(command, 'echo "my card is lost" | woodchuck predict tickets.wck');
}
