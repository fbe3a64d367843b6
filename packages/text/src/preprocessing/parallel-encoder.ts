import { type CorpusBuilder, IntList, SENTENCE_END, Utf8Buffer, type WorkerPool } from "@woodchuck/core";

/** A passage in the ids of the thread that tokenized it. */
export interface EncodedPassage {
  readonly thread: number;
  readonly ids: Int32Array;
  /** The words that the thread first met here, in the order of their ids. */
  readonly newWords: { readonly bytes: Uint8Array; readonly offsets: Int32Array };
}

export type EncoderPool = WorkerPool<string, EncodedPassage>;

/** Shorter passages are joined, so that handing one over costs little beside tokenizing it. */
const TASK_LENGTH = 2 ** 19;

/** Tokenizes on threads that each number words for themselves, and adds their results to a corpus in order. */
export class ParallelEncoder {
  private readonly running: Promise<EncodedPassage>[] = [];
  private waiting = "";
  /** For each thread, the corpus's id for each of its own. */
  private readonly corpusIds = new Map<number, IntList>();
  private readonly utf8 = new Utf8Buffer();

  constructor(
    readonly pool: EncoderPool,
    private readonly builder: CorpusBuilder,
  ) {}

  async add(passage: string): Promise<void> {
    this.waiting += passage.endsWith("\n") ? passage : `${passage}\n`;
    if (this.waiting.length >= TASK_LENGTH) this.submit();
    await this.collect(2 * this.pool.threads);
  }

  async finish(): Promise<void> {
    this.submit();
    await this.collect(0);
  }

  private submit(): void {
    const result = this.pool.run(this.waiting);
    // A failure is reported when its turn comes, or not at all after an earlier one.
    result.catch(() => {});
    this.running.push(result);
    this.waiting = "";
  }

  private async collect(leave: number): Promise<void> {
    for (const result of this.running.splice(0, this.running.length - leave)) this.merge(await result);
  }

  private merge({ thread, ids, newWords: { bytes, offsets } }: EncodedPassage): void {
    const corpusIds = this.corpusIds.get(thread) ?? new IntList();
    this.corpusIds.set(thread, corpusIds);
    const words = this.utf8.writeBytes(bytes);
    for (let word = 1; word < offsets.length; word++)
      corpusIds.push(this.builder.words.lookUp(words, offsets[word - 1], offsets[word], true));
    const { items } = corpusIds;
    for (let at = 0; at < ids.length; at++) if (ids[at] !== SENTENCE_END) ids[at] = items[ids[at]];
    this.builder.add(ids);
  }
}
