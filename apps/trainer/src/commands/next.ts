import { nextTokens } from "@woodchuck/classic";
import { option, pickOptions } from "@woodchuck/core";
import { readPlainLines, STDIN } from "@woodchuck/core/node";
import type { Command } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { openLanguageModel } from "../models";
import { aligned, printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";

const options = { top: option.integer(10, "how many tokens to list", { min: 1 }) };

export default function define(command: Command): void {
  command
    .argument("<model>", "a language model: a Woodchuck or ARPA file")
    .argument("[words...]", "the start of a sentence (default: each line of standard input)")
    .action(async (path: string, words: string[], flags: OutputFlags) => {
      const { top } = pickOptions(options, flags);
      const model = await withProgress(flags, (controls) => openLanguageModel(path, controls));
      let gap: string[] = [];
      for await (const prompts of words.length > 0 ? [[words.join(" ")]] : readPlainLines(STDIN)) {
        for (const prompt of prompts) {
          const next = nextTokens(model, prompt, top);
          const lines = aligned(next.map(({ token, probability }) => [token, probability.toPrecision(4)]));
          await printReport({ json: { prompt, next }, lines: [...gap, ...lines] }, flags.json);
          gap = [""];
        }
      }
    });
  addFlags(addOutputFlags(command, "print JSON Lines"), options);
  withExample(command, 'woodchuck next news.wck "the stock" --top 5');
}
