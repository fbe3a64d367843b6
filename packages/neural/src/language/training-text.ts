import type { LanguageCorpus } from "@woodchuck/classic";
import { indices, Random, randomAt, SENTENCE_END } from "@woodchuck/core";
import { Batch } from "./batch";
import { firstAbove } from "./word-sampler";

export interface Batching {
  readonly streams: number;
  readonly steps: number;
  readonly window: number;
  /** The share of sentences that are learned without the text before them. */
  readonly resetRate: number;
  readonly seed: number;
}

/** The text as one epoch reads it. */
interface Ring {
  readonly epoch: number;
  readonly blocks: Int32Array;
  /** The position after each of `blocks`. */
  readonly ends: Float64Array;
  readonly start: number;
  readonly resetSeed: number;
  readonly unknownSeed: number;
}

/** How often a word that was seen once is read as `<unk>`, in a text that has no unknown words. */
const UNKNOWN_INPUT_RATE = 0.25;

/** With the end of each sentence. */
export const tokensIn = ({ corpus }: LanguageCorpus) => corpus.tokenCount + corpus.sentenceCount;

/**
 * Deals a corpus out in batches. Each epoch joins the blocks into a ring in a new order, and the streams start
 * at even distances around it. A batch depends only on its step's number, and only blocks in use are held.
 */
export class TrainingText {
  readonly stepsPerEpoch: number;
  private readonly length: number;
  private readonly blockLengths: Int32Array;
  /** The words seen once, if they have to stand in for unknown ones, and otherwise 0. */
  private readonly standIns: number;
  private readonly held = new Map<number, Int32Array>();
  private ring: Ring | undefined;

  constructor(
    private readonly text: LanguageCorpus,
    private readonly batching: Batching,
  ) {
    const { corpus, vocabulary } = text;
    const { counts } = corpus.vocabulary;
    this.blockLengths = indices(corpus.blockCount).map((index) => corpus.block(index).length);
    this.length = this.blockLengths.reduce((sum, length) => sum + length, 0);
    this.stepsPerEpoch = Math.ceil(this.length / (batching.streams * batching.steps));
    this.standIns = counts[vocabulary.unknownId] > 0 ? 0 : counts.filter((count) => count === 1).length;
  }

  batchAt(step: number): Batch {
    const { streams, steps, window, resetRate } = this.batching;
    const { vocabulary } = this.text;
    const epoch = Math.floor(step / this.stepsPerEpoch);
    const stepInEpoch = step % this.stepsPerEpoch;
    const ring = (this.ring = this.ring?.epoch === epoch ? this.ring : this.ringOf(epoch));
    const batch = new Batch(streams, steps, window, vocabulary);
    const [inputs, targets] = [new Int32Array(window + steps), new Int32Array(window + steps)];
    for (let stream = 0; stream < streams; stream++) {
      const first = ring.start + Math.floor((stream * this.length) / streams) + stepInEpoch * steps;
      this.read(ring, first, targets);
      inputs.set(targets);
      if (this.standIns > 0) this.makeUnknowns(ring, first, inputs, targets);
      const startsAfresh = (at: number) =>
        inputs[at - 1] === vocabulary.endId && randomAt(ring.resetSeed, first + at) < resetRate * 2 ** 32;
      batch.fill(stream, { inputs, targets, startsAfresh }, window, window + steps);
    }
    if (stepInEpoch === 0) batch.resets.fill(1, 0, streams);
    return batch;
  }

  private ringOf(epoch: number): Ring {
    const random = new Random(randomAt(this.batching.seed, epoch));
    const blocks = random.shuffle(indices(this.blockLengths.length));
    let position = 0;
    const ends = Float64Array.from(blocks, (block) => (position += this.blockLengths[block]));
    const start = random.below(this.length);
    return { epoch, blocks, ends, start, resetSeed: random.uint32(), unknownSeed: random.uint32() };
  }

  private read({ blocks, ends }: Ring, first: number, ids: Int32Array): void {
    const { corpus, vocabulary } = this.text;
    for (let done = 0; done < ids.length;) {
      const position = (first + done) % this.length;
      const place = firstAbove(ends, position);
      const block = this.block(blocks[place]);
      for (let at = block.length - (ends[place] - position); at < block.length && done < ids.length; at++)
        ids[done++] = block[at] === SENTENCE_END ? vocabulary.endId : corpus.wordIds[block[at]];
    }
  }

  private block(index: number): Int32Array {
    const { held } = this;
    let block = held.get(index);
    if (block) return block;
    if (held.size > 2 * this.batching.streams) held.clear();
    held.set(index, (block = this.text.corpus.block(index)));
    return block;
  }

  /**
   * New text has unknown words, so the model must learn to read on after one. As a target, `<unk>` comes about
   * once an epoch: it is then as likely as one rare word, as it is in an n-gram model, and perplexities compare.
   */
  private makeUnknowns({ unknownSeed }: Ring, first: number, inputs: Int32Array, targets: Int32Array): void {
    const { corpus, vocabulary } = this.text;
    for (let at = 0; at < inputs.length; at++) {
      if (corpus.vocabulary.counts[inputs[at]] !== 1 || inputs[at] === vocabulary.endId) continue;
      const draw = randomAt(unknownSeed, first + at) / 2 ** 32;
      if (draw >= UNKNOWN_INPUT_RATE) continue;
      inputs[at] = vocabulary.unknownId;
      if (draw * this.standIns < 1) targets[at] = vocabulary.unknownId;
    }
  }
}
