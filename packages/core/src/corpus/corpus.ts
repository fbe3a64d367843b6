import { withRoom } from "../arrays/growth";
import { Checksum } from "../model-file/checksum";
import { StringTable } from "../vocabulary/string-table";
import { Vocabulary, type VocabularyOptions } from "../vocabulary/vocabulary";
import type { BlockStore } from "./block-store";

/** Stands between two sentences in a block of token ids. */
export const SENTENCE_END = -2;

/** The most ids in a block. */
export const BLOCK_LENGTH = 2 ** 15;

/** A tokenized text, read a block at a time and in any order. */
export interface Corpus {
  readonly vocabulary: Vocabulary;
  /** The tokens of the text, with those outside the vocabulary. */
  readonly tokenCount: number;
  readonly sentenceCount: number;
  readonly blockCount: number;
  /** Covers the words and their order. */
  readonly hash: string;
  /** For each type id, the word's id in the vocabulary, or `UNKNOWN`. */
  readonly wordIds: Int32Array;
  /** Type ids and `SENTENCE_END`s. A block ends with a sentence, unless one sentence fills it. */
  block(index: number): Int32Array;
}

/**
 * Counts words and stores their ids in one pass, so that text is tokenized once however many
 * epochs follow. Stored ids number the word types as they were met, as counts are not known yet.
 */
export class CorpusBuilder {
  /** For each type id so far, its tokens. */
  counts = new Float64Array(1024);
  private readonly pending = new Int32Array(BLOCK_LENGTH);
  private pendingLength = 0;
  private sentenceStart = 0;
  tokenCount = 0;
  private readonly checksum = new Checksum();
  private sentenceCount = 0;

  constructor(
    private readonly store: BlockStore,
    /** Gives the ids that `add` takes. */
    readonly words = new StringTable(),
  ) {}

  /** Appends ids and `SENTENCE_END`s. */
  add(ids: Int32Array): void {
    const counts = (this.counts = withRoom(this.counts, this.words.size));
    let ends = 0;
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at];
      if (id === SENTENCE_END) {
        ends++;
        this.endSentence();
      } else {
        counts[id]++;
        this.push(id);
      }
    }
    this.tokenCount += ids.length - ends;
  }

  private endSentence(): void {
    if (this.pendingLength === this.sentenceStart) return;
    this.push(SENTENCE_END);
    this.sentenceStart = this.pendingLength;
    this.sentenceCount++;
  }

  finish(options: VocabularyOptions): Corpus {
    const { store, tokenCount } = this;
    this.endSentence();
    if (this.pendingLength > 0) this.flush();
    const { vocabulary, newIds } = Vocabulary.fromCounts(this.words, this.counts, options);
    const hash = this.checksum.update(this.words.toArrays().bytes).toString();
    const block = (index: number) => store.read(index);
    return {
      vocabulary,
      wordIds: newIds,
      hash,
      tokenCount,
      sentenceCount: this.sentenceCount,
      blockCount: store.size,
      block,
    };
  }

  private push(id: number): void {
    if (this.pendingLength === BLOCK_LENGTH) this.flush();
    this.pending[this.pendingLength++] = id;
  }

  private flush(): void {
    const length = this.sentenceStart || this.pendingLength;
    this.store.append(this.pending.subarray(0, length));
    this.checksum.update(new Uint8Array(this.pending.buffer, 0, 4 * length));
    this.pending.copyWithin(0, length, this.pendingLength);
    this.pendingLength -= length;
    this.sentenceStart = 0;
  }
}
