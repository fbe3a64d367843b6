import { type Controls, OptionError, pickOptions } from "@woodchuck/core";
import { isModelFile, readCorpus, SpoolingBlockStore, STDIN, textReaderOptions } from "@woodchuck/core/node";
import { learnPhrases, learnPhrasesOptions, type Phrase, phrasesOf } from "@woodchuck/text";
import type { Command } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { optionsWithModels } from "../model-options";
import { print, printable } from "../terminal/output";
import { withProgress } from "../terminal/progress";

const BATCH = 4096;

export default function define(command: Command): void {
  command
    .argument("[files...]", "a model, or text to learn phrases from (default: standard input)")
    .action(async (paths: string[], flags: OutputFlags) => {
      const isModel = paths.length === 1 && paths[0] !== STDIN && (await isModelFile(paths[0]));
      const isSet = (name: string) => command.getOptionValueSource(name) === "cli";
      const unused = isModel && Object.keys(learnPhrasesOptions).find(isSet);
      if (unused) throw new OptionError(`\`${unused}\` is for a text; a model's phrases are fixed`);
      const phrases = await withProgress(flags, async (controls) => {
        const found = await (isModel ? fromModel(paths[0], controls) : fromText(paths, flags, controls));
        const message = isModel ? "the model joins no phrases" : "no pair of words makes a phrase";
        if (found.length === 0) controls.onProgress?.({ type: "note", message });
        return found;
      });
      const lineOf = flags.json ? (phrase: Phrase) => JSON.stringify(phrase) : rowOf;
      for (let first = 0; first < phrases.length; first += BATCH)
        await print(phrases.slice(first, first + BATCH).map(lineOf));
    });
  addFlags(addOutputFlags(command, "print a JSON object for each phrase"), learnPhrasesOptions, "Learning:");
  addFlags(command, textReaderOptions, "Reading the data:");
  withExample(command, "woodchuck phrases corpus.txt > phrases.tsv", "woodchuck phrases vectors.wck");
}

async function fromModel(path: string, controls: Controls): Promise<Phrase[]> {
  const { openModel } = await import("../models");
  return phrasesOf(await openModel(path, controls));
}

async function fromText(paths: string[], flags: object, controls: Controls): Promise<Phrase[]> {
  const settings = await optionsWithModels(learnPhrasesOptions, flags);
  const reading = { ...pickOptions(textReaderOptions, flags), ...controls };
  return learnPhrases(readCorpus(paths.length > 0 ? paths : STDIN, reading), {
    ...settings,
    ...controls,
    openStore: () => new SpoolingBlockStore(),
  });
}

const rowOf = ({ phrase, count, score }: Phrase) =>
  `${printable(phrase)}\t${count}\t${score?.toFixed(3) ?? "given"}`;
