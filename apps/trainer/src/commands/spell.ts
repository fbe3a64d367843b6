import {
  type CorrectedText,
  type CorrectionOptions,
  correctionOptions,
  type Speller,
} from "@woodchuck/classic";
import { loadSpeller } from "@woodchuck/classic/node";
import { OptionError, pickOptions } from "@woodchuck/core";
import {
  isModelFile,
  readCorpus,
  readDocuments,
  readTexts,
  STDIN,
  textReaderOptions,
} from "@woodchuck/core/node";
import { type Command, Option } from "commander";
import { statSync } from "node:fs";
import { CORRECTED_COLUMNS, correctedLine, spellerFlags, trainSpellerFromFiles } from "../families/speller";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { optionsWithModels } from "../model-options";

import { print, printable, safeOnTerminal, write } from "../terminal/output";
import { withProgress } from "../terminal/progress";

interface Flags extends OutputFlags {
  words?: boolean;
  list?: boolean;
  languageModel?: string;
}

const { misspellings, dictionary, minCount } = spellerFlags;
const learningFlags = { misspellings, dictionary, minCount };

export default function define(command: Command): void {
  command
    .argument("<source>", 'well-spelt text to learn from, or a model from "woodchuck train speller"')
    .argument("[file]", "the text to correct; - is standard input", STDIN)
    .option("--words", "take each line as one word, and list suggestions for it")
    .addOption(
      new Option("--list", "list the changes by line and column, in place of the text").conflicts([
        "words",
        "json",
      ]),
    )
    .option("--language-model <model>", "take the context from this model")
    .action(run);
  addOutputFlags(command, "print JSON Lines, with ranked suggestions and their offsets");
  addFlags(command, correctionOptions);
  addFlags(command, learningFlags, "Learning from text:");
  addFlags(command, textReaderOptions, "Reading the data:");
  withExample(
    command,
    "woodchuck spell corpus.txt draft.txt > corrected.txt",
    "echo recieve | woodchuck spell speller.wck --words",
  );
}

async function run(source: string, path: string, flags: Flags, command: Command): Promise<void> {
  if (source === STDIN && path === STDIN)
    throw new OptionError("name the file to correct when the text to learn from is standard input");
  const options: CorrectionOptions = pickOptions(correctionOptions, flags);
  const reading = pickOptions(textReaderOptions, flags);
  const speller = await withProgress(flags, async (controls) => {
    if (flags.languageModel)
      options.languageModel = await (
        await import("../models")
      ).openLanguageModel(flags.languageModel, controls);
    if (await isSaved(source)) {
      const unused = Object.keys(learningFlags).find((name) => command.getOptionValueSource(name) === "cli");
      if (unused) throw new OptionError(`\`${unused}\` is for learning from text, and ${source} is a model`);
      return loadSpeller(source);
    }
    const needsContext = options.context && !flags.words && !flags.languageModel;
    return trainSpellerFromFiles(readCorpus(source, { ...reading, ...controls }), {
      ...(await optionsWithModels(learningFlags, flags)),
      ...controls,
      order: needsContext ? undefined : 1,
    });
  });

  if (flags.words) {
    const lineOf = suggestionLine(speller, options, flags.json);
    for await (const texts of readTexts(path, reading)) await print(texts.map(lineOf));
    return;
  }
  const proofreader = speller.proofreader(options);

  const copies = !flags.list && !flags.json;

  const linesOf = flags.list
    ? changeLines()
    : (corrected: CorrectedText) => correctedLine(corrected, flags.json);
  const addedColumns = copies ? CORRECTED_COLUMNS : undefined;
  for await (const { documents, withValues, lineEnds } of readDocuments(path, {
    ...reading,
    addedColumns,
    keepLineEnds: true,
    preferredColumns: { text: [] },
  })) {
    // The lines of a file are one document, and each row of a table is its own.
    const texts = documents as string[];
    const results = lineEnds
      ? proofreader.correct(texts)
      : texts.map((text) => speller.correct(text, options));
    if (withValues) await write(safeOnTerminal(withValues(results.map(({ text }) => [text]))));
    else if (copies && lineEnds)
      await write(safeOnTerminal(results.map(({ text }, at) => text + (lineEnds.at(at) ?? "")).join("")));
    else await print(results.flatMap((corrected) => linesOf(corrected)));
  }
}

const isSaved = async (source: string) =>
  source !== STDIN && statSync(source, { throwIfNoEntry: false })?.isFile() && (await isModelFile(source));

function suggestionLine(speller: Speller, { top }: CorrectionOptions, json?: boolean) {
  return (line: string) => {
    const word = line.trim();
    const suggestions = speller.suggest(word, { top });
    if (json) return JSON.stringify({ word, known: speller.knows(word), suggestions });
    const cells = suggestions.map((found) => `${found.word} ${found.probability.toFixed(3)}`);
    return [word, ...cells].map(printable).join("\t");
  };
}

function changeLines() {
  let line = 0;
  return ({ corrections }: CorrectedText) => {
    line++;
    return corrections.map(
      ({ word, start, suggestions: [best] }) =>
        `${line}:${start + 1}\t${word}\t${best.word}\t${best.probability.toFixed(3)}`,
    );
  };
}
