import {
  type BlockStore,
  type Corpus,
  DataError,
  type ProgressMeter,
  quote,
  type StringTable,
} from "@woodchuck/core";
import type { Preprocessor } from "../preprocessing/preprocessor";
import { countPairs } from "./count-pairs";
import type { PhraseSettings } from "./options";
import { type ScoredRule, SEPARATOR, withSpaces } from "./phrases";

const STARTS_AS_WORD = /^[\p{L}\p{N}\p{M}]/u;
const ENDS_AS_WORD = /[\p{L}\p{N}\p{M}]$/u;

/** Matching tries each start anew, so its time grows with the longest phrase. */
const MOST_WORDS = 32;

/** Normalised pointwise mutual information: 0 for words that meet by chance, and 1 for those that never part. */
export function npmi(both: number, left: number, right: number, tokens: number): number {
  return Math.log((both * tokens) / (left * right)) / -Math.log(both / tokens);
}

/** The rules for the pairs of neighbours that score above the threshold. Their phrases are added to `types`. */
export async function learnedRules(
  { corpus, types, counts }: { corpus: Corpus; types: StringTable; counts: Float64Array },
  { phraseThreshold, phraseMinCount: minCount }: PhraseSettings,
  store: BlockStore,
  meter: ProgressMeter,
): Promise<ScoredRule[]> {
  // Punctuation and class tokens are neither, and `york,` cannot lead.
  const candidates = { mayLead: new Uint8Array(types.size), mayFollow: new Uint8Array(types.size) };
  for (let type = 0; type < types.size; type++) {
    if (!(counts[type] >= minCount)) continue;
    const word = types.at(type);
    candidates.mayLead[type] = Number(ENDS_AS_WORD.test(word));
    candidates.mayFollow[type] = Number(STARTS_AS_WORD.test(word));
  }
  const rules: ScoredRule[] = [];
  await countPairs(corpus, candidates, { minCount, store, meter }, (left, right, count) => {
    const score = npmi(count, counts[left], counts[right], corpus.tokenCount);
    if (score <= phraseThreshold) return;
    const phrase = types.add(types.at(left) + SEPARATOR + types.at(right));
    rules.push({ parts: [left, right], phrase, score });
  });
  return rules;
}

/** The rules for the user's phrases, tokenized as the text is. One that is a single token needs none. */
export function givenRules(
  list: readonly string[],
  preprocessor: Preprocessor,
  types: StringTable,
): ScoredRule[] {
  return list.flatMap((entry) => {
    const words = preprocessor.tokenize(withSpaces(entry)).map(({ text }) => text);
    if (words.length > MOST_WORDS)
      throw new DataError(`${quote(entry)} in \`phraseList\` has over ${MOST_WORDS} tokens`);
    if (words.length < 2) return [];
    const parts = words.map((word) => types.add(word));
    return [{ parts, phrase: types.add(words.join(SEPARATOR)), score: NaN }];
  });
}
