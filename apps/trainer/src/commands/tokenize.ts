import { tokenOptions } from "@woodchuck/text";
import type { Command } from "commander";
import { withExample } from "../flags";
import { defineTokenLines } from "./token-lines";

export default function define(command: Command): void {
  const options = tokenOptions({ lowercase: false, straightenQuotes: false });
  // Unless asked, the tokens are exactly as the text has them.
  const normalize = { ...options.normalize, fallback: "none" };
  withExample(
    defineTokenLines(command, { ...options, normalize }),
    `echo "She isn't here." | woodchuck tokenize --tokenizer treebank`,
    "woodchuck tokenize reviews.txt --fold-case --strip-accents --json",
  );
}
