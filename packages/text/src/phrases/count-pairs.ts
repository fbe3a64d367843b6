import { type BlockStore, type Corpus, type ProgressMeter, UNKNOWN } from "@woodchuck/core";
import { PairTable } from "../bpe/pair-table";

/** A share this small is counted within the processor's cache. */
const PAIRS_PER_SHARE = 2 ** 17;
const MOST_SHARE_BITS = 12;
/** The numbers that wait for each share before they are stored. */
const BUFFER_LENGTH = 2 ** 12;

/** Which neighbours to count, by type id. */
export interface Candidates {
  readonly mayLead: Uint8Array;
  readonly mayFollow: Uint8Array;
}

/** It differs from the hash of `PairTable`, in which a share's pairs would otherwise crowd together. */
const hashOf = (left: number, right: number) => Math.imul(Math.imul(right, 0x27d4eb2f) ^ left, 0xc2b2ae35);

/**
 * Calls `visit` with each pair of neighbours that occurs `minCount` times or more. The counts are exact, though
 * the pairs are never all in memory: they are dealt into shares by their hash, and counted a share at a time.
 */
export async function countPairs(
  corpus: Corpus,
  candidates: Candidates,
  { minCount, store, meter }: { minCount: number; store: BlockStore; meter: ProgressMeter },
  visit: (left: number, right: number, count: number) => void,
): Promise<void> {
  const wantedBits = Math.ceil(Math.log2(corpus.tokenCount / PAIRS_PER_SHARE));
  const dealer = new Dealer(Math.min(MOST_SHARE_BITS, Math.max(1, wantedBits)), candidates, store);
  for (let index = 0; index < corpus.blockCount; index++) {
    dealer.deal(corpus.block(index));
    if (meter.advance(corpus.tokenCount / corpus.blockCount)) await meter.pause();
  }
  const tally = new PairTable();
  for (let share = 0; share < 2 ** dealer.bits; share++) {
    for (const pairs of dealer.blocksOf(share)) tally.countAll(pairs);
    tally.drain(minCount, visit);
    if (meter.advance(0)) await meter.pause();
  }
}

/** Stores each pair in the share that the top `bits` of its hash name. */
class Dealer {
  private readonly buffers: Int32Array;
  private readonly lengths: Int32Array;
  private readonly stored: number[][];
  /** The last token of the block before, if it may lead: a long line fills several blocks. */
  private left = UNKNOWN;

  constructor(
    readonly bits: number,
    private readonly candidates: Candidates,
    private readonly store: BlockStore,
  ) {
    this.buffers = new Int32Array(BUFFER_LENGTH << bits);
    this.lengths = new Int32Array(1 << bits);
    this.stored = Array.from(this.lengths, () => []);
  }

  deal(ids: Int32Array): void {
    const { buffers, lengths, bits } = this;
    const { mayLead, mayFollow } = this.candidates;
    let { left } = this;
    for (let at = 0; at < ids.length; at++) {
      const right = ids[at];
      if (left >= 0 && right >= 0 && mayFollow[right] === 1) {
        const share = hashOf(left, right) >>> (32 - bits);
        const place = share * BUFFER_LENGTH + lengths[share];
        buffers[place] = left;
        buffers[place + 1] = right;
        if ((lengths[share] += 2) === BUFFER_LENGTH) this.flush(share);
      }
      left = right >= 0 && mayLead[right] === 1 ? right : UNKNOWN;
    }
    this.left = left;
  }

  *blocksOf(share: number): Generator<Int32Array> {
    for (const index of this.stored[share]) yield this.store.read(index);
    yield this.waiting(share);
  }

  private waiting(share: number): Int32Array {
    return this.buffers.subarray(share * BUFFER_LENGTH, share * BUFFER_LENGTH + this.lengths[share]);
  }

  private flush(share: number): void {
    this.stored[share].push(this.store.size);
    this.store.append(this.waiting(share));
    this.lengths[share] = 0;
  }
}
