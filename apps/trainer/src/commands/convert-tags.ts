import { option, pickOptions } from "@woodchuck/core";
import { STDIN } from "@woodchuck/core/node";
import { SCHEMES } from "@woodchuck/tagging";
import { convertTagFile, taggedReaderOptions } from "@woodchuck/tagging/node";
import type { Command } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample, without } from "../flags";
import { safeOnTerminal, write } from "../terminal/output";
import { withProgress } from "../terminal/progress";

const options = { scheme: option.choice("iob2", SCHEMES, "the scheme to write") };

export default function define(command: Command): void {
  command
    .argument("[file]", "tagged data in any format that a tagger trains on; - is standard input", STDIN)
    .action((path: string, flags: OutputFlags) =>
      withProgress(flags, async (controls) => {
        const { scheme } = pickOptions(options, flags);
        const reading = { ...pickOptions(taggedReaderOptions, flags), ...controls };
        for await (const text of convertTagFile(path, scheme, reading, flags.json))
          await write(safeOnTerminal(text));
      }),
    );
  addOutputFlags(addFlags(command, options), "print each sentence's words and tags as JSON Lines");
  const { featureColumns } = taggedReaderOptions;
  addFlags(command, without(taggedReaderOptions, { featureColumns }), "Reading the data:");
  withExample(
    command,
    "woodchuck convert-tags train.conll --scheme bioes",
    "woodchuck convert-tags doccano.jsonl > train.conll",
  );
}
