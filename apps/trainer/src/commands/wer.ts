import { DataError, LimitError, OptionError, pickOptions, ProgressMeter } from "@woodchuck/core";
import { displayName, readTexts, STDIN, textReaderOptions } from "@woodchuck/core/node";
import { type ErrorCounts, ErrorRateCounter, errorRateOptions, type ErrorRates } from "@woodchuck/text";
import type { Command } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { aligned, grouped, printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";

async function* oneByOne(batches: AsyncIterable<string[]>): AsyncGenerator<string, undefined> {
  for await (const batch of batches) yield* batch;
}

/** Pairs the lines of two files. A blank line is a sentence, except past the end of the other file. */
async function* linePairs(paths: string[], read: (path: string) => AsyncIterable<string[]>) {
  const files = paths.map((path) => oneByOne(read(path)));
  try {
    for (let line = 1; ; line++) {
      const texts = [(await files[0].next()).value, (await files[1].next()).value];
      const [reference, hypothesis] = texts;
      if (reference === undefined && hypothesis === undefined) return;
      if (reference !== undefined && hypothesis !== undefined) yield { reference, hypothesis, line };
      else if (texts.some((text) => text?.trim())) {
        const [ended, longer] = (reference === undefined ? paths : paths.toReversed()).map(displayName);
        throw new DataError(
          `${ended} has nothing to pair with line ${line} of ${longer}; each needs a line for every sentence`,
        );
      }
    }
  } finally {
    for (const file of files) await file.return(undefined);
  }
}

function linesFor(rates: ErrorRates): string[] {
  const row = (name: string, rate: number, counts: ErrorCounts) => [
    name,
    `${(100 * rate).toFixed(2)}%`,
    ...[counts.reference, counts.substitutions, counts.deletions, counts.insertions].map(grouped),
  ];
  return [
    ...aligned([
      ["", "error rate", "reference", "substitutions", "deletions", "insertions"],
      row("words", rates.wer, rates.words),
      row("characters", rates.cer, rates.characters),
    ]),
    `sentences with errors: ${grouped(rates.wrongSentences)} of ${grouped(rates.sentences)}`,
  ];
}

export default function define(command: Command): void {
  command
    .argument("<reference>", "a file with a correct sentence on each line, or a table with a text column")
    .argument(
      "[hypothesis]",
      "a file with the sentences to score, in the same order; - is standard input",
      STDIN,
    )
    .action(async (referencePath: string, hypothesisPath: string, flags: OutputFlags) => {
      if (referencePath === STDIN && hypothesisPath === STDIN)
        throw new OptionError("only one of the two files can be standard input");
      const counter = new ErrorRateCounter(pickOptions(errorRateOptions, flags));
      await withProgress(flags, async (controls) => {
        const read = (path: string) =>
          readTexts(path, { ...pickOptions(textReaderOptions, flags), ...controls });
        const meter = new ProgressMeter(controls, "scoring", "lines");
        for await (const { reference, hypothesis, line } of linePairs(
          [referencePath, hypothesisPath],
          read,
        )) {
          try {
            counter.add(reference, hypothesis);
          } catch (error) {
            throw error instanceof LimitError ? new LimitError(`line ${line}: ${error.message}`) : error;
          }
          if (meter.advance(1)) meter.report();
        }
      });
      const rates = counter.rates();
      await printReport({ json: rates, lines: linesFor(rates) }, flags.json);
    });
  addFlags(addOutputFlags(command), errorRateOptions, "Before comparing:");
  addFlags(command, textReaderOptions, "Reading the data:");
  withExample(command, "woodchuck wer said.txt heard.txt --lowercase --strip-punctuation");
}
