import { OptionError, pickOptions } from "@woodchuck/core";
import { exampleReaderOptions, readTexts, STDIN, textReaderOptions } from "@woodchuck/core/node";
import { extract, type ExtractionKind, extractionKinds, Pattern, type Token } from "@woodchuck/text";
import { type Command, Option } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { print, printable, printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";
import { scoreReport } from "./extract-score";

interface Flags extends OutputFlags {
  kind?: string[];
  pattern?: string;
  ignoreCase?: boolean;
  score?: boolean;
  positive?: string;
}

export default function define(command: Command): void {
  command
    .argument("[file]", "a text on each line, or a table with a text column; - is standard input", STDIN)
    .option(
      "--kind <names>",
      `what to find, with commas between: ${extractionKinds.join(", ")} (default: all)`,
      (names, earlier: string[] = []) => [...earlier, ...names.split(",").map((name) => name.trim())],
    )
    .addOption(
      new Option("--pattern <regex>", "find a regular expression of your own instead").conflicts("kind"),
    )
    .option("-i, --ignore-case", "let the pattern match either case")
    .option("--score", 'print precision and recall; the file is JSON Lines with "text" and "matches"')
    .option(
      "--positive <label>",
      "score on labelled texts instead: those with this label should have a match",
    )
    .action((path: string, flags: Flags) =>
      withProgress(flags, async (controls) => {
        const find = finderOf(flags);
        if (flags.score || flags.positive !== undefined) {
          const reading = { ...pickOptions(exampleReaderOptions, flags), ...controls };
          return printReport(await scoreReport(find, path, flags.positive, reading), flags.json);
        }
        let line = 0;
        for await (const texts of readTexts(path, {
          ...pickOptions(textReaderOptions, flags),
          ...controls,
        })) {
          const output: string[] = [];
          for (const text of texts) {
            line++;
            for (const match of find(text)) {
              output.push(
                flags.json
                  ? JSON.stringify({ line, ...match })
                  : `${line}\t${match.start}\t${match.end}\t${match.kind ?? "match"}\t${printable(match.text)}`,
              );
            }
          }
          await print(output);
        }
      }),
    );
  addFlags(
    addOutputFlags(command, "print JSON Lines, or one object of scores"),
    exampleReaderOptions,
    "Reading the data:",
  );
  withExample(
    command,
    "woodchuck extract listings.txt --kind price,size",
    "woodchuck extract messages.tsv --pattern '\\bfree\\b' -i --positive spam",
  );
}

function finderOf({ kind, pattern, ignoreCase }: Flags): (text: string) => (Token & { kind?: string })[] {
  if (pattern !== undefined) {
    const compiled = new Pattern(pattern, { ignoreCase });
    return (text) => compiled.findAll(text);
  }
  if (ignoreCase) throw new OptionError("`ignoreCase` needs a `pattern`");
  const find = (text: string) => extract(text, kind as ExtractionKind[] | undefined);
  // An unknown kind is refused before any input is awaited.
  find("");
  return find;
}
