import { generateOptions, generateTexts } from "@woodchuck/classic";
import { pickOptions } from "@woodchuck/core";
import type { Command } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { openLanguageModel } from "../models";
import { print, printable } from "../terminal/output";
import { withProgress } from "../terminal/progress";

export default function define(command: Command): void {
  command
    .argument("<model>", "a language model: a Woodchuck or ARPA file")
    .action(async (path: string, flags: OutputFlags) => {
      const options = pickOptions(generateOptions, flags);
      const model = await withProgress(flags, (controls) => openLanguageModel(path, controls));
      for (const generation of generateTexts(model, options))
        await print(flags.json ? [JSON.stringify(generation)] : generation.text.split("\n").map(printable));
    });
  addFlags(addOutputFlags(command, "print JSON Lines"), generateOptions);
  withExample(command, 'woodchuck generate news.wck --prompt "the market" --count 3 --top-p 0.9 --seed 7');
}
