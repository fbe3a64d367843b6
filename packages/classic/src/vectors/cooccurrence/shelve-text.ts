import { type Corpus, randomAt, SENTENCE_END, UNKNOWN } from "@woodchuck/core";
import type { Shelf, Shelved } from "../../sorting/shelf";
import type { ShelvedText } from "./count";
import { BOUNDARY, reachOf, type Surroundings } from "./job";
import { SENTENCE_SLOTS } from "./records";

const BLOCK_LENGTH = 2 ** 16;

/** Shelves a stream of integers in blocks that each repeat `reach` integers of both neighbours. */
export class TextWriter {
  private readonly blocks: Shelved[] = [];
  private readonly pending: Int32Array;
  private length: number;

  constructor(
    private readonly shelf: Shelf,
    private readonly reach = 0,
  ) {
    this.pending = new Int32Array(BLOCK_LENGTH + 2 * reach).fill(BOUNDARY);
    this.length = reach;
  }

  push(id: number): void {
    if (this.length === this.pending.length) {
      this.blocks.push(this.shelf.put(this.pending));
      this.pending.copyWithin(0, BLOCK_LENGTH);
      this.length -= BLOCK_LENGTH;
    }
    this.pending[this.length++] = id;
  }

  finish(): Shelved[] {
    for (let padding = 0; padding < this.reach; padding++) this.push(BOUNDARY);
    if (this.length > 0) this.blocks.push(this.shelf.put(this.pending.subarray(0, this.length)));
    return this.blocks;
  }
}

/** Shelves running text. Rare and thinned-out words are taken out first, so that windows close up over them. */
export function shelveWords(
  corpus: Corpus,
  surroundings: Surroundings,
  { subsample, seed }: { subsample: number; seed: number },
  shelf: Shelf,
): ShelvedText {
  const { wordIds, vocabulary, tokenCount } = corpus;
  const reach = reachOf(surroundings);
  const writer = new TextWriter(shelf, reach);
  const loads = new Float64Array(vocabulary.size);
  // Mikolov et al. (2013) keep a word of frequency f with the probability √(subsample / f).
  const keepBelow = vocabulary.counts.map((count) =>
    subsample > 0 ? 2 ** 32 * Math.sqrt((subsample * tokenCount) / count) : Infinity,
  );
  let position = 0;
  let sentenceLength = 0;
  let sentenceRecords = 0;
  for (let index = 0; index < corpus.blockCount; index++) {
    const block = corpus.block(index);
    for (let at = 0; at < block.length; at++) {
      if (block[at] === SENTENCE_END) {
        writer.push(BOUNDARY);
        sentenceRecords +=
          sentenceLength * Math.ceil(Math.min(sentenceLength - 1, 2 * reach) / SENTENCE_SLOTS);
        sentenceLength = 0;
        continue;
      }
      const word = wordIds[block[at]];
      if (word === UNKNOWN || randomAt(seed, position++) >= keepBelow[word]) continue;
      writer.push(word);
      loads[word]++;
      sentenceLength++;
    }
  }
  const text = writer.finish();
  if (surroundings.type !== "sentence") return { surroundings, text, loads };
  const kept = loads.reduce((sum, load) => sum + load, 0);
  return {
    surroundings,
    text,
    loads: loads.map((load) => Math.ceil((load * sentenceRecords) / Math.max(1, kept))),
  };
}

/** Shelves pairs of a word and its context. */
export class PairWriter {
  private readonly writer: TextWriter;
  private readonly loads: Float64Array;
  private readonly columnTotals: Float64Array;

  constructor(shelf: Shelf, rowCount: number, columnCount: number) {
    this.writer = new TextWriter(shelf);
    this.loads = new Float64Array(rowCount);
    this.columnTotals = new Float64Array(columnCount);
  }

  push(word: number, context: number): void {
    if (word === UNKNOWN || context === UNKNOWN) return;
    this.writer.push(word);
    this.writer.push(context);
    this.loads[word]++;
    this.columnTotals[context]++;
  }

  finish(): ShelvedText {
    const { loads, columnTotals } = this;
    return { surroundings: { type: "pairs" }, text: this.writer.finish(), loads, columnTotals };
  }
}

/** Shelves a corpus whose lines are documents, each a context. */
export function shelveDocuments(corpus: Corpus, shelf: Shelf): ShelvedText {
  const pairs = new PairWriter(shelf, corpus.vocabulary.size, corpus.sentenceCount);
  for (let index = 0, document = 0; index < corpus.blockCount; index++) {
    for (const id of corpus.block(index)) {
      if (id === SENTENCE_END) document++;
      else pairs.push(corpus.wordIds[id], document);
    }
  }
  return pairs.finish();
}
