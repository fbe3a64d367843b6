import {
  type BlockStore,
  type Corpus,
  CorpusBuilder,
  DataError,
  IntList,
  ProgressMeter,
  quote,
  SENTENCE_END,
  type Source,
  StringTable,
  Vocabulary,
  withRoom,
} from "@woodchuck/core";
import type { EncodingOptions, Preprocessor } from "@woodchuck/text";
import { blocksOf, type Shelf } from "../../sorting/shelf";
import type { ShelvedText } from "./count";
import { PairWriter, TextWriter } from "./shelve-text";

/** A sentence with a dependency tree, as `readConllu` gives it. */
export interface ParsedSentence {
  /** `head` numbers the words from 1, and is 0 for the root. */
  readonly words: readonly {
    readonly form: string;
    readonly head?: string | number;
    readonly deprel?: string;
  }[];
  /** Where it starts in its file. */
  readonly line?: number;
}

/**
 * Grammatical contexts, after Levy and Goldberg (2014). If `dog` is the subject of `barks`, then
 * `barks` has the context `nsubj>dog`, and `dog` has `nsubj<barks`.
 */
export class Relations {
  private readonly names = new StringTable();
  private counts = new Float64Array(1024);
  private pairs?: TextWriter;

  /** Reads the words into a corpus, and keeps each word's contexts on the shelf. */
  async encode(
    sentences: Source<ParsedSentence>,
    preprocessor: Preprocessor,
    { store, shelf }: { store: BlockStore; shelf: Shelf },
    options: EncodingOptions,
  ): Promise<Corpus> {
    const pairs = (this.pairs = new TextWriter(shelf));
    const builder = new CorpusBuilder(store);
    const meter = new ProgressMeter(options, "reading", "words");
    const ids = new IntList();
    const add = (word: number, name: string) => {
      const context = this.names.add(name);
      (this.counts = withRoom(this.counts, context + 1))[context]++;
      pairs.push(word);
      pairs.push(context);
    };
    for await (const sentence of sentences) {
      const heads = headsOf(sentence);
      const words = sentence.words.map(({ form }) => preprocessor.word(form));
      ids.clear();
      for (const word of words) ids.push(builder.words.add(word));
      relationsOf(sentence, heads, words).forEach((relation, at) => {
        if (heads[at] < 0 || relation === "punct") return;
        add(ids.items[heads[at]], `${relation}>${words[at]}`);
        add(ids.items[at], `${relation}<${words[heads[at]]}`);
      });
      ids.push(SENTENCE_END);
      builder.add(ids.view());
      if (meter.advance(words.length)) await meter.pause();
    }
    meter.report();
    const minCount = options.minCountFor?.(builder.tokenCount);
    return builder.finish(preprocessor.vocabularyOptions({ ...options, minCount }));
  }

  /** Pairs the words of `corpus` with the contexts that occur `minCount` times or more. */
  shelve(
    { wordIds, vocabulary }: Corpus,
    minCount: number,
    shelf: Shelf,
  ): { text: ShelvedText; contexts: StringTable } {
    const { vocabulary: contexts, newIds } = Vocabulary.fromCounts(this.names, this.counts, { minCount });
    const kept = new PairWriter(shelf, vocabulary.size, contexts.size);
    for (const block of blocksOf(this.pairs?.finish() ?? [], shelf))
      for (let at = 0; at < block.length; at += 2) kept.push(wordIds[block[at]], newIds[block[at + 1]]);
    return { text: kept.finish(), contexts: contexts.words };
  }
}

/** The index of each word's head, or −1 for the root. */
function headsOf(sentence: ParsedSentence): number[] {
  if (!Array.isArray((sentence as Partial<ParsedSentence> | null)?.words))
    throw new DataError("`context` dependency needs parsed sentences, such as readConllu gives");
  const { words, line } = sentence;
  return words.map(({ form, head, deprel }) => {
    if (/^\d+$/.test(String(head)) && Number(head) <= words.length && deprel) return Number(head) - 1;
    const where = line === undefined ? "a sentence" : `the sentence at line ${line}`;
    throw new DataError(`in ${where}, ${quote(form)} lacks a relation or a head within the sentence`);
  });
}

/** Each word's relation to its head. A preposition joins the relation of its noun, as in `obl:with`. */
function relationsOf({ words }: ParsedSentence, heads: number[], forms: string[]): string[] {
  const relations = words.map(({ deprel = "" }) => deprel);
  words.forEach(({ deprel }, at) => {
    const noun = heads[at];
    if (deprel === "case" && (relations[noun] === "obl" || relations[noun] === "nmod"))
      relations[noun] += `:${forms[at]}`;
  });
  return relations;
}
