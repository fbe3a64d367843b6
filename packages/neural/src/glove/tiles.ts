import type { RowBlock } from "@woodchuck/classic";
import { type BlockStore, indices, type ProgressMeter, type Random } from "@woodchuck/core";
import { MOST_PAIRS_IN_BLOCK, PAIR_LENGTH } from "./fitter";
import type { Grouping } from "./grouping";

/** The pairs that wait for each tile before they are stored. */
const CHUNK_PAIRS = 2 ** 10;
const CHUNK_LENGTH = CHUNK_PAIRS * PAIR_LENGTH;

/**
 * The pairs, shuffled and stored as blocks. A tile holds the pairs of one
 * group's words and one group's contexts. So a tile's rows stay in the processor's cache, and tiles with
 * no group in common can train at once, with no locks and no races.
 */
export class Tiles {
  constructor(
    readonly groups: number,
    readonly pairCount: number,
    /** For each tile, its blocks in `store`. */
    private readonly blocks: readonly (readonly number[])[],
    private readonly store: BlockStore,
  ) {}

  /** Every block once, in a new order, as sets in which no two share a word or a context. */
  *epoch(random: Random): Generator<Iterable<Int32Array>> {
    const { groups } = this;
    const contextGroups = random.shuffle(indices(groups));
    for (const shift of random.shuffle(indices(groups))) {
      const tiles = Array.from(
        contextGroups,
        (contextGroup, group) => this.blocks[((group + shift) % groups) * groups + contextGroup],
      );
      for (let turn = 0; tiles.some((tile) => turn < tile.length); turn++)
        yield this.read(tiles.flatMap((tile) => tile.slice(turn, turn + 1)));
    }
  }

  private *read(blocks: readonly number[]): Generator<Int32Array> {
    for (const index of blocks) yield this.store.read(index);
  }
}

/** Sorts pairs into tiles. Its memory does not grow with their number. */
export class TileBuilder {
  private readonly waiting: Int32Array;
  private readonly floats: Float32Array;
  private readonly lengths: Int32Array;
  /** For each tile, its chunks in `scratch`. */
  private readonly chunks: number[][];
  private pairCount = 0;

  constructor(
    private readonly words: Grouping,
    private readonly contexts: Grouping,
    private readonly scratch: BlockStore,
  ) {
    this.lengths = new Int32Array(words.groups * contexts.groups);
    this.waiting = new Int32Array(this.lengths.length * CHUNK_LENGTH);
    this.floats = new Float32Array(this.waiting.buffer);
    this.chunks = Array.from(this.lengths, () => []);
  }

  /** Adds the pairs whose count reaches `least`, and returns their number. */
  addRows({ firstRow, rowCount, rowStarts, columns, values }: RowBlock, least: number): number {
    let added = 0;
    for (let row = 0; row < rowCount; row++) {
      for (let at = rowStarts[row]; at < rowStarts[row + 1]; at++) {
        if (values[at] < least) continue;
        this.add(firstRow + row, columns[at], values[at]);
        added++;
      }
    }
    return added;
  }

  add(word: number, context: number, count: number): void {
    const { words, contexts, lengths } = this;
    const tile = words.groupOf(word) * contexts.groups + contexts.groupOf(context);
    const at = tile * CHUNK_LENGTH + lengths[tile];
    this.waiting[at] = words.rowOf(word);
    this.waiting[at + 1] = contexts.rowOf(context);
    this.floats[at + 2] = Math.log(count);
    if ((lengths[tile] += PAIR_LENGTH) === CHUNK_LENGTH) this.flush(tile);
  }

  /** Shuffles each tile's chunks, and then the pairs within each block of them, into `store`. */
  async finish(store: BlockStore, random: Random, meter: ProgressMeter): Promise<Tiles> {
    const block = new Int32Array(MOST_PAIRS_IN_BLOCK * PAIR_LENGTH);
    const blocks = this.chunks.map((): number[] => []);
    for (const [tile, chunks] of this.chunks.entries()) {
      if (this.lengths[tile] > 0) this.flush(tile);
      random.shuffle(chunks);
      for (let left = Math.ceil((chunks.length * CHUNK_PAIRS) / MOST_PAIRS_IN_BLOCK); left > 0; left--) {
        let length = 0;
        for (const index of chunks.splice(0, Math.ceil(chunks.length / left)))
          length = shuffleInto(block, length, this.scratch.read(index), random);
        blocks[tile].push(store.size);
        store.append(block.subarray(0, length));
        if (meter.advance(length / PAIR_LENGTH)) await meter.pause();
      }
    }
    return new Tiles(this.words.groups, this.pairCount, blocks, store);
  }

  private flush(tile: number): void {
    const start = tile * CHUNK_LENGTH;
    this.chunks[tile].push(this.scratch.size);
    this.scratch.append(this.waiting.subarray(start, start + this.lengths[tile]));
    this.pairCount += this.lengths[tile] / PAIR_LENGTH;
    this.lengths[tile] = 0;
  }
}

/** Puts each of `pairs` at a random place among the first `length` numbers of `block`. Returns the new length. */
function shuffleInto(block: Int32Array, length: number, pairs: Int32Array, random: Random): number {
  let held = length / PAIR_LENGTH;
  for (let at = 0; at < pairs.length; at += PAIR_LENGTH, length += PAIR_LENGTH) {
    const place = PAIR_LENGTH * random.below(++held);
    for (let field = 0; field < PAIR_LENGTH; field++) {
      block[length + field] = block[place + field];
      block[place + field] = pairs[at + field];
    }
  }
  return length;
}
