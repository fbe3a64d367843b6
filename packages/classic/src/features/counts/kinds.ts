import type { Arrays } from "@woodchuck/core";
import type { CountedKind } from "../block";
import { HashNumbering } from "../numbering/hash-numbering";
import type { Numbering } from "../numbering/numbering";
import { PairNumbering } from "../numbering/pair-numbering";
import { StringNumbering } from "../numbering/string-numbering";
import { unpackStrings } from "../packing";
import type { View } from "../tokens/text-reader";
import { charExtractor } from "./char-ngrams";
import type { ExtractorFactory } from "./extractor";
import { lexiconExtractor } from "./lexicon";
import { pairExtractor } from "./prefix-pairs";
import { shapeExtractor } from "./shapes";
import { ngramExtractor, wordExtractor } from "./word-ngrams";

interface Kind {
  readonly view: View;
  readonly extractor: ExtractorFactory;
  readonly name: (parts: string[]) => string;
  /** Whether a feature is joined from several strings. */
  readonly joined?: boolean;
  /** Whether its features hold none of the texts' words, so that hashing has nothing to save. */
  readonly neverHashed?: boolean;
}

const spaced = (parts: string[]) => parts.join(" ");

export const countedKinds: Readonly<Record<CountedKind, Kind>> = {
  words: { view: "words", extractor: wordExtractor, name: spaced },
  ngrams: { view: "words", extractor: ngramExtractor, name: spaced, joined: true },
  chars: { view: "tokens", extractor: charExtractor, name: ([run]) => `chars(${run.replaceAll(" ", "␣")})` },
  pairs: {
    view: "tokens",
    extractor: pairExtractor,
    name: (parts) => `pair(${parts.sort().join(", ")})`,
    joined: true,
  },
  shapes: {
    view: "cased",
    extractor: shapeExtractor,
    name: ([shape]) => `shape(${shape})`,
    neverHashed: true,
  },
  lexicon: {
    view: "tokens",
    extractor: lexiconExtractor,
    name: ([category]) => `lexicon(${category})`,
    neverHashed: true,
  },
};

/** The numbering that `arrays` hold, or without them one that learns. */
export function numberingFor(kind: CountedKind, hashBits?: number, arrays?: Arrays): Numbering {
  const { joined, neverHashed } = countedKinds[kind];
  if (hashBits !== undefined && !neverHashed)
    return arrays ? HashNumbering.fromArrays(arrays, hashBits) : new HashNumbering(hashBits);
  if (joined) return arrays ? PairNumbering.fromArrays(arrays) : new PairNumbering();
  return arrays ? new StringNumbering(unpackStrings(arrays), false) : new StringNumbering();
}
