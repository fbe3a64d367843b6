import { DataError, OptionError, pickOptions } from "@woodchuck/core";
import {
  displayName,
  readTexts,
  STDIN,
  type TextReaderOptions,
  textReaderOptions,
} from "@woodchuck/core/node";
import { nearestOptions, WordIndex } from "@woodchuck/text";
import type { Command } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { print, printable } from "../terminal/output";
import { withProgress } from "../terminal/progress";

const COUNT = /\s\d+$/;

const tidy = (word: string) => word.trim().normalize("NFC");

/** A file's entries. If each ends in a count, they are ordered by it, the commonest first. */
async function readDictionary(path: string, options: TextReaderOptions): Promise<string[]> {
  const entries: string[] = [];
  for await (const texts of readTexts(path, { ...options, preferredColumns: { text: "word" } })) {
    for (const entry of texts.map(tidy)) if (entry !== "") entries.push(entry);
  }
  if (entries.length === 0) throw new DataError(`${displayName(path)} has no words`);
  if (!entries.every((entry) => COUNT.test(entry))) return entries;
  const message = `${displayName(path)}: taking the number after each word as its count`;
  options.onProgress?.({ type: "note", message });
  return entries
    .map((entry) => {
      const cut = entry.search(COUNT);
      return { word: entry.slice(0, cut).trimEnd(), count: Number(entry.slice(cut)) };
    })
    .sort((a, b) => b.count - a.count)
    .map(({ word }) => word);
}

export default function define(command: Command): void {
  command
    .argument("<dictionary>", "a word on each line, with or without a count, or a table with a word column")
    .argument("[words...]", "the words to look up (default: each line of standard input)")
    .action(async (path: string, words: string[], flags: OutputFlags) => {
      if (path === STDIN && words.length === 0)
        throw new OptionError("name the words to look up when the dictionary is standard input");
      const options = pickOptions(nearestOptions, flags);
      const reading = pickOptions(textReaderOptions, flags);
      const dictionary = await withProgress(flags, (controls) =>
        readDictionary(path, { ...reading, ...controls }),
      );
      const index = new WordIndex(dictionary);
      const lookUp = (word: string) => {
        const found = word === "" ? [] : index.nearest(word, options);
        const matches = found.map(({ word, distance }) => ({ word, distance }));
        if (flags.json) return JSON.stringify({ word, matches });
        return [word, ...matches.map((match) => `${match.word} ${match.distance}`)].map(printable).join("\t");
      };
      for await (const batch of words.length > 0 ? [words] : readTexts(STDIN, { encoding: reading.encoding }))
        await print(batch.map(tidy).map(lookUp));
    });
  addFlags(addOutputFlags(command, "print JSON Lines"), nearestOptions);
  addFlags(command, textReaderOptions, "Reading the dictionary:");
  withExample(command, "woodchuck nearest words.txt recieve --top 3");
}
