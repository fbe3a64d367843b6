import { SparseWordVectors } from "@woodchuck/classic";
import { option, OptionError, pickOptions, type WordVectors } from "@woodchuck/core";
import { readTexts, STDIN, textReaderOptions } from "@woodchuck/core/node";
import type { Command } from "commander";
import { topOption, VECTOR_FILES } from "../families/vectors";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { openWordVectors } from "../models";
import { aligned, print, printable, printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";

const options = {
  top: topOption,
  contexts: option.flag(false, "ppmi: list the word's strongest contexts, and not its neighbours"),
  encoding: textReaderOptions.encoding,
};

/** What is listed for a word: `key` names it in JSON, and each item has a name and a number. */
interface Listing {
  readonly key: string;
  of(words: readonly string[]): { json: object[]; cells: string[][] }[];
}

function neighbourListing(vectors: WordVectors, top: number): Listing {
  return {
    key: "neighbours",
    of: (words) =>
      vectors
        .neighboursOfEach(words, top)
        .map((json) => ({ json, cells: json.map(({ word, similarity }) => [word, similarity.toFixed(3)]) })),
  };
}

function contextListing(vectors: WordVectors, top: number): Listing {
  if (!(vectors instanceof SparseWordVectors))
    throw new OptionError(
      `\`contexts\` is for ppmi vectors, and these are of kind ${vectors.provenance.kind}`,
    );
  return {
    key: "contexts",
    of: (words) =>
      words
        .map((word) => vectors.contexts(word, top))
        .map((json) => ({ json, cells: json.map(({ context, weight }) => [context, weight.toFixed(3)]) })),
  };
}

/** A line for each word. One that is unknown does not stop the others. */
function linesFor(
  vectors: WordVectors,
  listing: Listing,
  words: readonly string[],
  asJson = false,
): string[] {
  const isKnown = words.map((word) => word !== "" && (vectors.idOf(word) >= 0 || !!vectors.vector(word)));
  const lists = listing.of(words.filter((_, at) => isKnown[at]));
  let next = 0;
  return words.map((word, at) => {
    if (isKnown[at]) {
      const { json, cells } = lists[next++];
      if (asJson) return JSON.stringify({ word, [listing.key]: json });
      return [word, ...cells.map((pair) => pair.join(" "))].map(printable).join("\t");
    }
    const suggestions = word === "" ? [] : vectors.nearSpellings(word);
    if (asJson) return JSON.stringify({ word, [listing.key]: null, suggestions });
    const hint = suggestions.length > 0 ? `; near spellings: ${suggestions.join(", ")}` : "";
    return word && [word, `(not in the vocabulary${hint})`].map(printable).join("\t");
  });
}

export default function define(command: Command): void {
  command
    .argument("<model>", VECTOR_FILES)
    .argument("[words...]", "the words to look up (default: each line of standard input)")
    .action(async (path: string, words: string[], flags: OutputFlags) => {
      const { top, contexts, encoding } = pickOptions(options, flags);
      const vectors = await withProgress(flags, (controls) => openWordVectors(path, controls));
      const listing = (contexts ? contextListing : neighbourListing)(vectors, top);
      if (words.length === 1) {
        const [{ json, cells }] = listing.of(words);
        return printReport(
          { json: { word: words[0], [listing.key]: json }, lines: aligned(cells) },
          flags.json,
        );
      }
      for await (const batch of words.length > 0 ? [words] : readTexts(STDIN, { encoding }))
        await print(
          linesFor(
            vectors,
            listing,
            batch.map((word) => word.trim()),
            flags.json,
          ),
        );
    });
  addFlags(addOutputFlags(command, "print a line of JSON for each word"), options);
  withExample(
    command,
    "woodchuck similar vectors.wck river",
    "woodchuck similar vectors.wck --top 20 --json < words.txt",
  );
}
