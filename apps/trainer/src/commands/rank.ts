import { rankTexts } from "@woodchuck/classic";
import { option, pickOptions } from "@woodchuck/core";
import { readTexts, STDIN, textReaderOptions } from "@woodchuck/core/node";
import type { Command } from "commander";
import { scoreLine, scoringOptions } from "../families/language-predict";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { openLanguageModel } from "../models";
import { print, printable } from "../terminal/output";
import { withProgress } from "../terminal/progress";

const options = {
  top: option.integer(undefined, "how many candidates to list (default: all)", { min: 1 }),
  byTotal: option.flag(false, "rank by whole probability, which favours short texts, and not by perplexity"),
  ...scoringOptions,
};

const LINES_PER_WRITE = 1024;

export default function define(command: Command): void {
  command
    .argument("<model>", "a language model: a Woodchuck or ARPA file")
    .argument("[file]", "a candidate on each line, or a table; - is standard input", STDIN)
    .action(async (modelPath: string, path: string, flags: OutputFlags) => {
      const { top, ...ranking } = pickOptions(options, flags);
      const ranked = await withProgress(flags, async (controls) => {
        const model = await openLanguageModel(modelPath, controls);
        const batches: string[][] = [];
        for await (const texts of readTexts(path, { ...pickOptions(textReaderOptions, flags), ...controls }))
          batches.push(texts);
        // Blank lines are ranked too, so that each index is that of a line.
        const candidates = rankTexts(model, batches.flat(), ranking).filter(({ text }) => text.trim() !== "");
        return candidates.slice(0, top);
      });
      for (let first = 0; first < ranked.length; first += LINES_PER_WRITE) {
        const some = ranked.slice(first, first + LINES_PER_WRITE);
        await print(
          some.map((each) =>
            flags.json ? JSON.stringify(each) : `${scoreLine(each)}\t${printable(each.text)}`,
          ),
        );
      }
    });
  addFlags(addOutputFlags(command, "print JSON Lines"), options);
  addFlags(command, textReaderOptions, "Reading the data:");
  withExample(command, "woodchuck rank news.wck hypotheses.txt --top 1");
}
