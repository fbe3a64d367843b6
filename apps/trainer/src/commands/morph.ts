import { DataError, encodeUtf8, LimitError, OptionError } from "@woodchuck/core";
import {
  checkOutput,
  displayName,
  readTexts,
  readWholeText,
  STDIN,
  textReaderOptions,
  writeOutput,
} from "@woodchuck/core/node";
import { englishGrammar, exportAtt, exportDot, importAtt, Morphology } from "@woodchuck/text";
import { type Command, Option } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { remembering } from "../remembering";
import { print, printable } from "../terminal/output";

interface Flags extends OutputFlags {
  generate?: boolean;
  grammar?: string;
  att?: string;
  file?: string;
  export?: "att" | "dot" | "grammar";
  output?: string;
  encoding?: string;
}

/** What flookup prints for a word that it rejects. */
const REJECTED = "+?";
const WORDS_PER_WRITE = 4096;

export default function define(command: Command): void {
  command
    .argument("[words...]", "the words to analyse (default: one on each line of standard input)")
    .option("-g, --generate", "turn analyses into words")
    .option("-f, --file <file>", "read the words from a file, one on each line")
    .option("--grammar <file>", "a grammar of your own (default: built-in English)")
    .addOption(
      new Option("--att <file>", "a transducer in AT&T format, from analyses to words").conflicts("grammar"),
    )
    .addOption(
      new Option("--export <format>", "write the transducer, or the grammar's text")
        .choices(["att", "dot", "grammar"])
        .conflicts(["generate", "file", "json"]),
    )
    .option("-o, --output <file>", "where to export to (default: standard output)")
    .action(run);
  addOutputFlags(command, "print JSON Lines, with each morpheme's offsets");
  addFlags(command, { encoding: textReaderOptions.encoding });
  withExample(
    command,
    "woodchuck morph foxes disgracefully",
    "woodchuck morph --generate fox+N+pl",
    "woodchuck morph --grammar turkish.txt --export att -o turkish.att",
  );
}

async function run(words: string[], flags: Flags): Promise<void> {
  if (words.length > 0 && (flags.export ?? flags.file) !== undefined)
    throw new OptionError(`words cannot be given together with \`${flags.export ? "export" : "file"}\``);
  if (flags.export) return exportTo(flags);
  if (flags.output !== undefined) throw new OptionError("`output` needs `export`");

  const morphology = await open(flags);
  const answer = flags.generate ? generated : analysed;
  const lineOf = remembering((word) => answer(morphology, word, flags.json));
  const batches = words.length > 0 ? [words] : readTexts(flags.file ?? STDIN, { encoding: flags.encoding });
  for await (const batch of batches) {
    const given = batch.map((word) => word.trim()).filter((word) => word !== "");
    for (let first = 0; first < given.length; first += WORDS_PER_WRITE)
      await print(given.slice(first, first + WORDS_PER_WRITE).map(lineOf));
  }
}

async function open({ grammar, att, encoding }: Flags): Promise<Morphology> {
  const path = grammar ?? att;
  if (path === undefined) return Morphology.english();
  const text = await readWholeText(path, { encoding });
  try {
    return att === undefined ? Morphology.fromGrammar(text) : new Morphology(importAtt(text));
  } catch (error) {
    if (error instanceof DataError || error instanceof LimitError)
      error.message = `${displayName(path)}: ${error.message}`;
    throw error;
  }
}

async function exportTo(flags: Flags): Promise<void> {
  const { output, export: format } = flags;
  const source = flags.grammar ?? flags.att;
  if (format === "grammar" && source !== undefined)
    throw new OptionError("only the built-in grammar can be exported as text");
  if (output !== undefined) await checkOutput(output, source === undefined ? [] : [source]);
  const text =
    format === "grammar"
      ? englishGrammar()
      : (format === "att" ? exportAtt : exportDot)((await open(flags)).transducer);
  await (output === undefined ? print([text.replace(/\n$/, "")]) : writeOutput(output, encodeUtf8(text)));
}

function analysed(morphology: Morphology, word: string, json?: boolean): string {
  const analyses = morphology.analyze(word);
  if (json) return JSON.stringify({ word, analyses });
  const shown = printable(word);
  if (analyses.length === 0) return `${shown}\t${REJECTED}`;
  return analyses
    .map(
      ({ analysis, morphemes }) =>
        `${shown}\t${printable(analysis)}\t${printable(morphemes.map(({ text }) => text).join(" "))}`,
    )
    .join("\n");
}

function generated(morphology: Morphology, analysis: string, json?: boolean): string {
  const words = morphology.generate(analysis);
  if (json) return JSON.stringify({ analysis, words });
  return (words.length > 0 ? words : [REJECTED])
    .map((word) => `${printable(analysis)}\t${printable(word)}`)
    .join("\n");
}
