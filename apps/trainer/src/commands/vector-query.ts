import { type Neighbour, option, pickOptions, type WordVectors } from "@woodchuck/core";
import type { Command } from "commander";
import { neighbourReport } from "../families/vectors";
import { addFlags, addOutputFlags, type OutputFlags } from "../flags";
import { openWordVectors } from "../models";
import { printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";

const options = { top: option.integer(10, "how many words to list", { min: 1 }) };

/** Makes `command` list the words that `query` finds for the arguments in `usage`. */
export function defineVectorQuery(
  command: Command,
  usage: string,
  query: (vectors: WordVectors, words: string[], top: number) => Neighbour[],
): Command {
  command
    .argument("<model>", "word vectors: a Woodchuck, word2vec or GloVe file")
    .arguments(usage)
    .action(async () => {
      const [path, ...words] = command.args;
      const flags = command.opts<OutputFlags>();
      const { top } = pickOptions(options, flags);
      const vectors = await withProgress(flags, (controls) => openWordVectors(path, controls));
      await printReport(neighbourReport(query(vectors, words, top)), flags.json);
    });
  return addFlags(addOutputFlags(command), options);
}
