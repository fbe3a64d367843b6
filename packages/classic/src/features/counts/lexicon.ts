import { IntList, StringTable, UNKNOWN } from "@woodchuck/core";
import { PairIndex } from "../numbering/pair-index";
import { NEGATED } from "../tokens/negation";
import { TypeMap } from "../tokens/tokens";
import type { ExtractorFactory } from "./extractor";

/** Each category's name and its phrases, as the tokens that preprocessing makes of them. */
export type TokenizedLexicon = readonly (readonly [string, readonly (readonly string[])[]])[];

const ROOT = -1;

/** A trie over words. A node is the pair of its parent and a word. */
function buildTrie(lexicon: TokenizedLexicon) {
  const words = new StringTable();
  const nodes = new PairIndex();
  const categoriesAt: (number[] | undefined)[] = [];
  lexicon.forEach(([, phrases], category) => {
    for (const phrase of phrases) {
      const node = phrase.reduce((parent, word) => nodes.lookUp(parent, words.add(word), true), ROOT);
      while (categoriesAt.length < nodes.size) categoriesAt.push(undefined);
      if (categoriesAt[node]?.at(-1) !== category) (categoriesAt[node] ??= []).push(category);
    }
  });
  return { words, nodes, categoriesAt };
}

/** A category for each match of one of its phrases. A match that lies within an earlier or longer one of its category is not counted. */
export const lexiconExtractor: ExtractorFactory = (numbering, { phrases }) => {
  const { words, nodes, categoriesAt } = buildTrie(phrases);
  const wordIds = new TypeMap((token) => words.idOf(token));
  const found = new IntList();
  /** The key of each category, plain and then negated. */
  const keys = phrases.flatMap(([name]) => [numbering.keyOf(name), numbering.keyOf(NEGATED + name)]);
  // Where each category's last match began and ended, counted over all texts so that nothing needs clearing.
  const starts = new Float64Array(phrases.length).fill(-1);
  const ends = starts.slice();
  let passed = 0;

  return (tokens) => {
    const { items, length } = wordIds.over(tokens);
    found.clear();
    for (let start = 0; start < length; start++) {
      for (let end = start, node = ROOT; end < length && items[end] !== UNKNOWN; end++) {
        node = nodes.lookUp(node, items[end], false);
        if (node === UNKNOWN) break;
        for (const category of categoriesAt[node] ?? []) {
          if (passed + end <= ends[category]) continue;
          if (starts[category] !== passed + start)
            found.push(keys[2 * category + (tokens.negated?.items[start] ?? 0)]);
          starts[category] = passed + start;
          ends[category] = passed + end;
        }
      }
    }
    passed += length;
    return found;
  };
};
