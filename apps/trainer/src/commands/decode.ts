import { DataError, quote } from "@woodchuck/core";
import { displayName, readPlainLines, STDIN } from "@woodchuck/core/node";
import type { Command } from "commander";
import { addOutputFlags, type OutputFlags, withExample } from "../flags";
import { openTokenizer } from "../models";
import { print, printable } from "../terminal/output";
import { withProgress } from "../terminal/progress";

interface Flags extends OutputFlags {
  specialTokens: boolean;
}

export default function define(command: Command): void {
  command
    .argument("<model>", "a tokenizer: a Woodchuck or tokenizer.json file")
    .argument("[file]", "the ids of a text on each line, as predict prints them; - is standard input", STDIN)
    .option("--no-special-tokens", "leave special tokens out of the text")
    .action((modelPath: string, path: string, flags: Flags) =>
      withProgress(flags, async (controls) => {
        const tokenizer = await openTokenizer(modelPath, controls);
        let lineNumber = 0;
        const decode = (line: string) => {
          lineNumber++;
          try {
            return shown(tokenizer.decode(idsOf(line), flags), flags);
          } catch (error) {
            if (!(error instanceof DataError)) throw error;
            throw new DataError(`${displayName(path)}, line ${lineNumber}: ${error.message}`, {
              cause: error,
            });
          }
        };
        for await (const lines of readPlainLines(path, controls)) await print(lines.map(decode));
      }),
    );
  addOutputFlags(command, "print JSON Lines, with each text under the key text");
  withExample(command, 'echo "15496 995" | woodchuck decode tokenizer.json');
}

/** Reads numbers between spaces or commas: on their own, in brackets, or as `predict --json` prints them. */
function idsOf(line: string): number[] {
  const list = /^\s*(?:\{\s*"ids"\s*:\s*)?\[([^\]]*)\]/.exec(line)?.[1] ?? line;
  return (list.match(/[^\s,]+/g) ?? []).map((id) => {
    if (!/^\d+$/.test(id)) throw new DataError(`${quote(id)} is not a token id`);
    return Number(id);
  });
}

/** A pipe or a file gets the exact text. A terminal gets no control codes but tabs and line ends. */
function shown(text: string, { json }: Flags): string {
  if (json) return JSON.stringify({ text });
  return process.stdout.isTTY ? text.replace(/[^\t\n]+/g, printable) : text;
}
