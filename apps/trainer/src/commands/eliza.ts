import { createInterface } from "node:readline";
import { pickOptions } from "@woodchuck/core";
import { readTexts, STDIN, textReaderOptions } from "@woodchuck/core/node";
import { Eliza, LISTENER_SCRIPT } from "@woodchuck/text";
import type { Command } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { print, printable } from "../terminal/output";
import { withProgress } from "../terminal/progress";
import { readRuleFile } from "./rule-files";

interface Flags extends OutputFlags {
  script?: string;
  printScript?: boolean;
}

export default function define(command: Command): void {
  command
    .argument("[file]", "a message on each line; - is standard input", STDIN)
    .option("--script <file>", "a script of your own")
    .option("--print-script", "print the built-in script, as a start for your own")
    .action(async (path: string, flags: Flags) => {
      if (flags.printScript) return print([LISTENER_SCRIPT.trimEnd()]);
      const eliza = new Eliza(
        flags.script === undefined ? undefined : await readRuleFile(flags.script),
        flags.script,
      );
      const interactive = path === STDIN && process.stdin.isTTY;
      if (interactive && !flags.json && eliza.greeting) await print([printable(eliza.greeting)]);
      await withProgress(flags, async (controls) => {
        const batches = interactive
          ? typedLines()
          : readTexts(path, { ...pickOptions(textReaderOptions, flags), ...controls });
        for await (const messages of batches) {
          for (const message of messages) {
            if (message.trim() === "") continue;
            const reply = eliza.reply(message);
            await print([flags.json ? JSON.stringify(reply) : printable(reply.text)]);
            if (reply.done) return;
          }
        }
      });
    });
  addFlags(addOutputFlags(command, "print JSON Lines"), textReaderOptions, "Reading the data:");
  withExample(command, "woodchuck eliza", 'echo "I need a holiday" | woodchuck eliza --script mine.txt');
}

async function* typedLines(): AsyncGenerator<string[]> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    terminal.prompt();
    for await (const line of terminal) {
      yield [line];
      terminal.prompt();
    }
  } finally {
    terminal.close();
  }
}
