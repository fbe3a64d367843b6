import { type OptionSchema, pickOptions } from "@woodchuck/core";
import { readTexts, STDIN, textReaderOptions } from "@woodchuck/core/node";
import { Preprocessor, type Token } from "@woodchuck/text";
import type { Command } from "commander";
import { addFlags, addOutputFlags, type OutputFlags } from "../flags";
import { optionsWithModels } from "../model-options";
import { print, printable } from "../terminal/output";
import { withProgress } from "../terminal/progress";

/** Makes `command` print a line of tokens for each line of its input. */
export function defineTokenLines(
  command: Command,
  options: OptionSchema,
  tokensOf = (text: string, preprocessor: Preprocessor): Token[] => preprocessor.tokenize(text),
): Command {
  command
    .argument("[file]", "a text on each line, or a table with a text column; - is standard input", STDIN)
    .action((path: string, flags: OutputFlags) =>
      withProgress(flags, async (controls) => {
        const preprocessor = Preprocessor.fromOptions(await optionsWithModels(options, flags));
        const lineOf = flags.json
          ? (text: string) => JSON.stringify({ tokens: tokensOf(text, preprocessor) })
          : (text: string) =>
              printable(
                tokensOf(text, preprocessor)
                  .map((token) => token.text)
                  .join(" "),
              );
        for await (const texts of readTexts(path, {
          ...pickOptions(textReaderOptions, flags),
          ...controls,
        })) {
          // A result can be far longer than its text, so a batch is printed in parts.
          for (let first = 0; first < texts.length; first += 256)
            await print(texts.slice(first, first + 256).map(lineOf));
        }
      }),
    );
  addOutputFlags(command, "print JSON Lines, with each token's offsets in its line");
  addFlags(command, options, "Tokens:");
  return addFlags(command, textReaderOptions, "Reading the data:");
}
