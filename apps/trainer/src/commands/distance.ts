import { OptionError, pickOptions } from "@woodchuck/core";
import {
  align,
  distanceOptions,
  distanceTable,
  editDistance,
  type Sequence,
  tokenize,
} from "@woodchuck/text";
import type { Command } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { alignmentLines, tableLines } from "../terminal/alignment";
import { printReport } from "../terminal/output";

interface DistanceFlags extends OutputFlags {
  words?: boolean;
  align?: boolean;
  table?: boolean;
}

const wordsOf = (text: string) => tokenize(text, "whitespace").map((token) => token.text);

export default function define(command: Command): void {
  command
    .argument("<a>", "the text to edit")
    .argument("<b>", "the text to turn it into")
    .option("--words", "edit whole words, split at white space, instead of characters")
    .option("--align", "also show a cheapest alignment")
    .option("--table", "also show the table of distances between prefixes")
    .action(async (a: string, b: string, flags: DistanceFlags) => {
      const { maxDistance, ...costs } = pickOptions(distanceOptions, flags);
      if (maxDistance !== undefined && (flags.align || flags.table))
        throw new OptionError("`maxDistance` cannot be used with `align` or `table`");
      const [source, target]: Sequence<string>[] = flags.words ? [wordsOf(a), wordsOf(b)] : [a, b];
      const table = flags.table ? distanceTable(source, target, costs) : undefined;
      const alignment = flags.align ? align(source, target, costs) : undefined;
      const distance = alignment?.distance ?? editDistance(source, target, { ...costs, maxDistance });
      const lines = [
        distance === Infinity ? `>${maxDistance}` : String(distance),
        ...(alignment ? ["", ...alignmentLines(source, target, alignment.steps)] : []),
        ...(table ? ["", ...tableLines(source, target, table)] : []),
      ];
      await printReport({ json: { distance, steps: alignment?.steps, table }, lines }, flags.json);
    });
  addFlags(addOutputFlags(command), distanceOptions, "Edits:");
  withExample(command, "woodchuck distance intention execution --substitution-cost 2 --align --table");
}
