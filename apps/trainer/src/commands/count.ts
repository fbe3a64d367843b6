import { pickOptions } from "@woodchuck/core";
import { readCorpus, STDIN, textReaderOptions } from "@woodchuck/core/node";
import { type CorpusStatistics, countCorpus, countOptions, frequencyOptions } from "@woodchuck/text";
import type { Command } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { optionsWithModels } from "../model-options";
import { aligned, grouped, percent, print, printable, printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";

const SUMMARY_TOP = 10;
const BATCH = 4096;

export default function define(command: Command): void {
  command
    .argument(
      "[files...]",
      "text files, folders of them, or tables with a text column (default: standard input)",
    )
    .option("--list", "print only the frequency list: each type, a tab and its count")
    .action(async (paths: string[], flags: OutputFlags & { list?: boolean }) => {
      const settings = await optionsWithModels(countOptions, flags);
      const { top, minCount } = pickOptions(frequencyOptions, flags);
      const statistics = await withProgress(flags, (controls) =>
        countCorpus(
          readCorpus(paths.length > 0 ? paths : STDIN, {
            ...pickOptions(textReaderOptions, flags),
            ...controls,
          }),
          {
            ...settings,
            ...controls,
          },
        ),
      );
      const frequencies = statistics.frequencies({
        top: top ?? (flags.list ? undefined : SUMMARY_TOP),
        minCount,
      });
      if (flags.list) {
        for (let first = 0; first < frequencies.length; first += BATCH) {
          const batch = frequencies.slice(first, first + BATCH);
          await print(
            batch.map((row) => (flags.json ? JSON.stringify(row) : `${printable(row.word)}\t${row.count}`)),
          );
        }
        return;
      }
      const rows = frequencies.map(({ word, count }) => [
        word,
        grouped(count),
        percent(count / statistics.tokens),
      ]);
      const json = { ...statistics, heaps: statistics.heaps ?? null, frequencies };
      const lines = [...summaryLines(statistics), ...(rows.length > 0 ? ["", ...aligned(rows)] : [])];
      await printReport({ json, lines }, flags.json);
    });
  addFlags(addOutputFlags(command), frequencyOptions);
  addFlags(command, countOptions, "Tokens:");
  addFlags(command, textReaderOptions, "Reading the data:");
  withExample(
    command,
    "woodchuck count corpus.txt --lowercase",
    "woodchuck count corpus.txt --list > words.tsv",
  );
}

function summaryLines({ tokens, types, hapaxes, heaps }: CorpusStatistics): string[] {
  const law =
    heaps && `types = ${heaps.k.toFixed(2)} × tokens^${heaps.beta.toFixed(3)} (R² ${heaps.r2.toFixed(3)})`;
  return aligned([
    ["tokens", grouped(tokens)],
    ["types", grouped(types)],
    ["seen once", grouped(hapaxes)],
    ["Heaps' law", law ?? "too few tokens to fit"],
  ]);
}
