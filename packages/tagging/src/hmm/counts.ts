import type { TaggedCorpus } from "../corpus/tagged-corpus";
import { Casings } from "./casings";
import { CountTable } from "./count-table";
import type { HmmSettings } from "./options";
import { chooseWordStates, States, type WordStates } from "./states";

/** All that an HMM learns. */
export interface HmmCounts {
  /** Word × tag. */
  readonly wordTags: CountTable;
  readonly wordStates: WordStates;
  /** State × next state. The last row is the start of a sentence, and the last column its end. */
  readonly bigrams: CountTable;
  /** Cell of `bigrams` × next state. It is empty in a bigram model. */
  readonly trigrams: CountTable;
}

export function countCorpus(
  corpus: TaggedCorpus,
  words: readonly string[],
  settings: HmmSettings,
): { counts: HmmCounts; casings: Casings } {
  const wordTags = CountTable.tally(words.length, corpus.words.ids, corpus.tags);
  const casings = new Casings(words, wordTags);
  const wordStates = chooseWordStates(casings, wordTags, settings.wordStates);
  const states = new States(corpus.tagSet.size, wordStates, casings);
  const chain = chainOf(corpus, states, casings);
  const bigrams = CountTable.tally(states.count + 1, chain.subarray(0, -1), chain.subarray(1));

  const contexts = new Int32Array(settings.order === 3 ? corpus.tags.length : 0);
  const nexts = new Int32Array(contexts.length);
  for (let at = 1, token = 0; token < contexts.length; at++) {
    if (chain[at] === states.count) continue;
    contexts[token] = bigrams.cellAt(chain[at - 1], chain[at]);
    nexts[token++] = chain[at + 1];
  }
  const trigrams = CountTable.tally(bigrams.cellCount, contexts, nexts);
  return { counts: { wordTags, wordStates, bigrams, trigrams }, casings };
}

/** The state of every token, with a boundary before, between and after the sentences. */
function chainOf({ starts, words, tags }: TaggedCorpus, states: States, { groupOf }: Casings): Int32Array {
  const chain = new Int32Array(tags.length + starts.length).fill(states.count);
  for (let sentence = 1; sentence < starts.length; sentence++)
    for (let token = starts[sentence - 1]; token < starts[sentence]; token++)
      chain[token + sentence] = states.stateOf(groupOf[words.ids[token]], tags[token]);
  return chain;
}
