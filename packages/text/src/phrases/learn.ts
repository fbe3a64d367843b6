import {
  type BlockStore,
  checkControls,
  type Controls,
  type Corpus,
  CorpusBuilder,
  type Given,
  MemoryBlockStore,
  OptionError,
  ProgressMeter,
  resolveOptions,
  type Source,
  StringTable,
} from "@woodchuck/core";
import { encodeCorpus, type EncodingOptions, fillCorpus, finishCorpus } from "../preprocessing/encode-corpus";
import { tokenOptions } from "../preprocessing/options";
import { Preprocessor } from "../preprocessing/preprocessor";
import { givenRules, learnedRules } from "./find-rules";
import { Joiner } from "./joiner";
import { phraseLearningOptions, type PhraseSettings } from "./options";
import { type Phrase, Phrases, type ScoredRule } from "./phrases";

interface Storage {
  /** Gives a store for ids between passes. */
  openStore(this: void): BlockStore;
}

/** No word is kept, as a draft of the corpus is read only by its type ids. */
const DRAFT = { vocabSize: 0 };

/**
 * `encodeCorpus`, with the phrases that `options` ask for joined, and a preprocessor that joins the same.
 * The text is read once: each round counts the stored ids, and copies them to a new store.
 */
export async function encodeWithPhrases(
  passages: Source<string>,
  preprocessor: Preprocessor,
  store: BlockStore,
  options: EncodingOptions & PhraseSettings & Storage,
): Promise<{ corpus: Corpus; preprocessor: Preprocessor }> {
  const { phrases: learns, phraseList, phraseRounds, openStore } = options;
  if (preprocessor.phrases || !(learns || phraseList))
    return { corpus: await encodeCorpus(passages, preprocessor, store, options), preprocessor };
  if (typeof preprocessor.settings.tokenizer !== "string")
    throw new OptionError("a BPE `tokenizer` gives parts of words, so it cannot go with phrases");

  const types = new StringTable();
  const given = phraseList && givenRules(phraseList, preprocessor, types);
  const roundCount = (given ? 1 : 0) + (learns ? phraseRounds : 0);
  // A phrase too rare for the vocabulary would take its words out with it.
  const settings = { ...options, phraseMinCount: Math.max(options.phraseMinCount, options.minCount ?? 1) };
  const rounds: ScoredRule[][] = [];
  const drafts = [openStore()];
  try {
    let builder = new CorpusBuilder(drafts[0], types);
    await fillCorpus(builder, passages, preprocessor, options);
    const meter = new ProgressMeter(options, "finding phrases", "words");
    for (let round = 1; round <= roundCount; round++) {
      const draft = { corpus: builder.finish(DRAFT), types, counts: builder.counts };
      const pairs = openStore();
      drafts.push(pairs);
      const rules = given && round === 1 ? given : await learnedRules(draft, settings, pairs, meter);
      drafts.pop()?.close();
      if (rules.length > 0) rounds.push(rules);
      if (round < roundCount) drafts.push(openStore());
      builder = new CorpusBuilder(round < roundCount ? drafts[1] : store, types);
      await copyJoined(draft.corpus, new Joiner(rules), builder, meter);
      drafts.shift()?.close();
    }
    meter.report();
    return {
      corpus: finishCorpus(builder, preprocessor, options),
      preprocessor: preprocessor.withPhrases(Phrases.fromRules(types, builder.counts, rounds)),
    };
  } finally {
    for (const draft of drafts) draft.close();
  }
}

/** A line that fills several blocks is not joined where they meet. */
async function copyJoined(from: Corpus, joiner: Joiner, to: CorpusBuilder, meter: ProgressMeter) {
  for (let index = 0; index < from.blockCount; index++) {
    to.add(joiner.join(from.block(index).slice()));
    if (meter.advance(0)) await meter.pause();
  }
}

export const learnPhrasesOptions = {
  ...phraseLearningOptions,
  ...tokenOptions({ lowercase: true }),
};

export type LearnPhrasesOptions = Given<typeof learnPhrasesOptions> & Controls & Partial<Storage>;

/** The phrases of a text, from the most frequent. Without `openStore`, its ids stay in memory. */
export async function learnPhrases(
  texts: Source<string>,
  { onProgress, signal, openStore = () => new MemoryBlockStore(), ...given }: LearnPhrasesOptions = {},
): Promise<Phrase[]> {
  const settings = resolveOptions(learnPhrasesOptions, given);
  checkControls({ onProgress, signal });
  const options = { ...settings, ...DRAFT, phrases: true, onProgress, signal, openStore };
  const store = openStore();
  try {
    const { preprocessor } = await encodeWithPhrases(
      texts,
      Preprocessor.fromOptions(settings),
      store,
      options,
    );
    return preprocessor.phrases?.list() ?? [];
  } finally {
    store.close();
  }
}
