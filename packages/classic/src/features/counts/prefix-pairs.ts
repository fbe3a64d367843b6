import { IntList, UNKNOWN } from "@woodchuck/core";
import { TypeMap } from "../tokens/tokens";
import type { ExtractorFactory } from "./extractor";

const PREFIX = /^.{1,5}/su;

/**
 * Unordered pairs of different five-letter word prefixes, at most `pairWindow` tokens apart. They
 * catch words that go together in any order and with any ending. Punctuation takes no part.
 */
export const pairExtractor: ExtractorFactory = (numbering, { pairWindow }) => {
  const prefixes = new TypeMap((token) =>
    /[\p{L}\p{N}]/u.test(token) ? numbering.keyOf(PREFIX.exec(token)?.[0] ?? token) : UNKNOWN,
  );
  const found = new IntList();
  return (tokens) => {
    const { items, length } = prefixes.over(tokens);
    found.clear();
    for (let at = 0; at < length; at++) {
      const one = items[at];
      if (one === UNKNOWN) continue;
      for (let before = Math.max(0, at - pairWindow); before < at; before++) {
        const other = items[before];
        if (other !== UNKNOWN && other !== one)
          found.push(numbering.join(Math.min(one, other), Math.max(one, other)));
      }
    }
    return found;
  };
};
