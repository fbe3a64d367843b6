import { pickOptions } from "@woodchuck/core";
import { type ColumnNames, peek, readModel, readTexts, STDIN, textReaderOptions } from "@woodchuck/core/node";
import { sentenceLoaders, SentenceSplitter, splitOptions } from "@woodchuck/text";
import type { Command } from "commander";
import { unwrapped } from "../families/sentences";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { print } from "../terminal/output";
import { withProgress } from "../terminal/progress";
import { readRuleFile } from "./rule-files";

interface Flags extends OutputFlags {
  model?: string;
  abbreviations?: string;
}

export default function define(command: Command): void {
  command
    .argument("[file]", "running text, or a table with a text column; - is standard input", STDIN)
    .option("--model <file>", 'a model from "woodchuck train sentences" (default: rules for English)')
    .option("--abbreviations <file>", "more abbreviations, one on each line")
    .action((path: string, flags: Flags) =>
      withProgress(flags, async (controls) => {
        const splitter = await splitterOf(flags);
        const options = pickOptions(splitOptions, flags);
        const reading = pickOptions(textReaderOptions, flags);
        const found: ColumnNames = {};
        const onColumns = (columns: ColumnNames) => Object.assign(found, columns);
        // Only its first lines show whether a pipe holds a table.
        const { all: batches } = await peek(
          readTexts(path, { ...reading, ...controls, onColumns }),
          (head) => head.length > 0,
        );
        const format = flags.json ? (sentence: object) => JSON.stringify(sentence) : unwrapped;
        if (found.text === undefined) {
          for await (const sentences of splitter.splitStream(joined(batches), options))
            await print(sentences.map(format));
          return;
        }
        let row = 0;
        for await (const texts of batches) {
          const sentences = texts.flatMap((text) => {
            row++;
            return splitter.split(text, options).map((sentence) => ({ row, ...sentence }));
          });
          await print(sentences.map(format));
        }
      }),
    );
  addFlags(addOutputFlags(command, "print JSON Lines, with offsets"), splitOptions);
  addFlags(command, textReaderOptions, "Reading the data:");
  withExample(
    command,
    "woodchuck sentences novel.txt",
    "woodchuck sentences rulings.txt --model legal.wck --json",
  );
}

async function splitterOf({ model, abbreviations }: Flags): Promise<SentenceSplitter> {
  const splitter = model === undefined ? SentenceSplitter.english() : await readModel(model, sentenceLoaders);
  if (abbreviations === undefined) return splitter;
  return splitter.withAbbreviations((await readRuleFile(abbreviations)).split(/[\s,]+/));
}

async function* joined(batches: AsyncIterable<string[]>): AsyncGenerator<string> {
  for await (const lines of batches) yield `${lines.join("\n")}\n`;
}
