import { type Preprocessor, stem, stemmerOption, type Token, tokenOptions } from "@woodchuck/text";
import type { Command } from "commander";
import { withExample } from "../flags";
import { defineTokenLines } from "./token-lines";

export default function define(command: Command): void {
  const options = tokenOptions({ lowercase: true, straightenQuotes: true });
  withExample(
    defineTokenLines(command, { ...options, stemmer: stemmerOption("porter") }, stemsOf),
    'echo "connected connections" | woodchuck stem',
    "woodchuck stem avis.txt --stemmer french",
  );
}

/** A word alone on its line, as in a word list, gets one stem even with an apostrophe at its edge: `'tis`. */
function stemsOf(line: string, preprocessor: Preprocessor): Token[] {
  const { stemmer, pattern, tokenizer } = preprocessor.settings;
  const listed =
    stemmer !== "none" && tokenizer === "words" && pattern === undefined && /^[a-z']+$/i.test(line);
  return listed ? [{ text: stem(line, stemmer), start: 0, end: line.length }] : preprocessor.tokenize(line);
}
