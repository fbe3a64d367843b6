import {
  type BlockStore,
  type Controls,
  type Corpus,
  DataError,
  OptionError,
  pickOptions,
  type Source,
  type StringTable,
  UNKNOWN,
  Vocabulary,
} from "@woodchuck/core";
import { encodeCorpus, type EncoderPool, type Preprocessor } from "@woodchuck/text";
import { LanguageVocabulary } from "./language-vocabulary";
import { languageVocabularyOptions, preprocessorFor, type VocabularySettings } from "./options";
import { END_ID, UNKNOWN_ID, unknownClassOf } from "./special-tokens";

export interface LanguageCorpusOptions extends Partial<VocabularySettings>, Controls {
  /** Gives threads to tokenize on, as for `encodeCorpus`. */
  startPool?: (preprocessor: Preprocessor) => Promise<EncoderPool | undefined>;
}

export interface LanguageCorpus {
  readonly vocabulary: LanguageVocabulary;
  /**
   * `wordIds` leads from every stored id to one of the vocabulary's, never to a sentence marker or `UNKNOWN`.
   * The count of `</s>` is the number of sentences. A token may have the count 0.
   */
  readonly corpus: Corpus;
}

/**
 * Tokenizes passages and chooses a vocabulary, frequent words first. Each line is a sentence, and
 * blank lines are skipped. `options` may hold a trainer's other options too.
 */
export async function encodeLanguageCorpus(
  passages: Source<string>,
  store: BlockStore,
  options: LanguageCorpusOptions = {},
): Promise<LanguageCorpus> {
  const settings = pickOptions(languageVocabularyOptions, options);
  if (settings.vocabulary && (settings.minCount > 1 || settings.vocabSize !== undefined))
    throw new OptionError("a fixed `vocabulary` cannot go with `minCount` or `vocabSize`");
  const preprocessor = preprocessorFor(settings);
  const { onProgress, signal, startPool } = options;
  const all = await encodeCorpus(passages, preprocessor, store, { onProgress, signal, startPool });
  if (all.tokenCount === 0) throw new DataError("the text has no words to learn from");

  const fixed = settings.vocabulary?.map((word) => spelledAsInText(word, preprocessor));
  const { words, newIds } = chooseWords(all.vocabulary, settings, fixed && new Set(fixed));
  const counts = new Float64Array(words.size);
  newIds.forEach((newId, id) => (counts[newId] += all.vocabulary.counts[id]));
  counts[END_ID] = all.sentenceCount;
  return {
    vocabulary: new LanguageVocabulary(words, preprocessor),
    corpus: {
      ...all,
      vocabulary: new Vocabulary(words, counts, UNKNOWN_ID),
      wordIds: all.wordIds.map((id) => newIds[id]),
    },
  };
}

/** BPE tokens are listed as the tokenizer spells them, which normalising would undo. */
const spelledAsInText = (word: string, preprocessor: Preprocessor) =>
  typeof preprocessor.settings.tokenizer === "string" ? preprocessor.word(word) : word;

/** The words to keep, and the id among them of each word in `seen`. */
function chooseWords(
  seen: Vocabulary,
  { minCount, vocabSize = Infinity, unknownClasses }: VocabularySettings,
  fixed: ReadonlySet<string> | undefined,
): { words: StringTable; newIds: Int32Array } {
  const words = LanguageVocabulary.newWords(unknownClasses);
  const limit = words.size + vocabSize;
  const newIds = new Int32Array(seen.size);
  for (let id = 0; id < seen.size; id++) {
    const word = seen.wordAt(id);
    const keeps = fixed ? fixed.has(word) : seen.counts[id] >= minCount && words.size < limit;
    const newId = keeps ? words.add(word) : words.idOf(word);
    if (newId === UNKNOWN && unknownClasses) newIds[id] = unknownClassOf(word);
    else newIds[id] = newId > END_ID ? newId : UNKNOWN_ID;
  }
  for (const word of fixed ?? []) words.add(word);
  return { words, newIds };
}
