import { OptionError, pickOptions } from "@woodchuck/core";
import { readPlainLines, readTexts, STDIN, textReaderOptions } from "@woodchuck/core/node";
import { Cascade, cascadeOptions, parseSubstitutions } from "@woodchuck/text";
import type { Command } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { print, printable } from "../terminal/output";
import { withProgress } from "../terminal/progress";
import { readRuleFile } from "./rule-files";

interface Flags extends OutputFlags {
  rules?: string;
  rule?: string[];
}

export default function define(command: Command): void {
  command
    .argument("[file]", "the lines to rewrite; - is standard input", STDIN)
    .option("--rules <file>", "a file with a rule on each line: [rank] s/pattern/replacement/[i]")
    .option("-e, --rule <rule>", "one such rule; may be repeated", (rule, earlier: string[] = []) => [
      ...earlier,
      rule,
    ])
    .action(async (path: string, flags: Flags) => {
      const rules = [
        ...(flags.rules === undefined
          ? []
          : parseSubstitutions(await readRuleFile(flags.rules), flags.rules)),
        ...(flags.rule ? parseSubstitutions(flags.rule.join("\n"), "--rule") : []),
      ];
      if (rules.length === 0)
        throw new OptionError("give a file of `rules`, or a `rule` such as s/colour/color/");
      const cascade = new Cascade(rules, pickOptions(cascadeOptions, flags));
      // A file or a pipe gets the text exactly; only a terminal is shielded from control characters.
      const shown = (text: string) => (process.stdout.isTTY ? text.replace(/[^\t\n]+/g, printable) : text);
      const format = flags.json ? (text: string) => JSON.stringify({ text }) : shown;
      await withProgress(flags, async (controls) => {
        const reading = { ...pickOptions(textReaderOptions, flags), ...controls };
        // A table is rewritten whole, unless the user asks for one column of it.
        for await (const texts of (reading.textColumn === undefined ? readPlainLines : readTexts)(
          path,
          reading,
        ))
          await print(texts.map((text) => format(cascade.apply(text))));
      });
    });
  addFlags(addOutputFlags(command, "print JSON Lines"), cascadeOptions);
  addFlags(command, textReaderOptions, "Reading the data:");
  withExample(
    command,
    "woodchuck substitute notes.txt --rules tidy.txt",
    "woodchuck substitute names.txt -e 's/(\\w+), (\\w+)/$2 $1/'",
  );
}
