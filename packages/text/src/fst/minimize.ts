import { groupBy } from "../group-by";
import { determinize } from "./determinize";
import { type Fst, FstBuilder, MAX_STATES, sourcesOf } from "./fst";
import { trim } from "./operations";

/**
 * The smallest deterministic automaton of a language. In a transducer each input:output pair counts as
 * one symbol.
 *
 * This is Hopcroft's refinement in Valmari's form, which needs no dead state and takes O(m log n) for
 * m arcs. States fall into blocks, and arcs into cords with one label and one target block. A cord
 * splits the blocks that it leaves, a block splits the cords that enter it, until neither can.
 */
export function minimize(fst: Fst, maxStates = MAX_STATES): Fst {
  const dfa = trim(determinize(fst, maxStates));
  const sources = sourcesOf(dfa);
  const incoming = groupBy(dfa.targets, dfa.stateCount);
  const blocks = new Partition(dfa.stateCount).splitBy(Int32Array.from(dfa.isFinal), 2);
  const cords = new Partition(sources.length)
    .splitBy(dfa.inputs, dfa.symbols.length)
    .splitBy(dfa.outputs, dfa.symbols.length);

  for (let cord = 0, block = 1; cord < cords.count; cord++) {
    for (let at = cords.start[cord]; at < cords.end[cord]; at++) blocks.mark(sources[cords.items[at]]);
    blocks.split();
    for (; block < blocks.count; block++) {
      for (let at = blocks.start[block]; at < blocks.end[block]; at++) {
        const state = blocks.items[at];
        for (let arc = incoming.first[state]; arc < incoming.first[state + 1]; arc++)
          cords.mark(incoming.order[arc]);
      }
      cords.split();
    }
  }

  // The start's block trades numbers with block 0.
  const startBlock = blocks.setOf[0];
  const stateOf = (block: number) => (block === startBlock ? 0 : block === 0 ? startBlock : block);
  const builder = new FstBuilder(dfa.symbols);
  builder.addState(blocks.count - 1);
  for (let block = 0; block < blocks.count; block++) {
    const member = blocks.items[blocks.start[block]];
    if (dfa.isFinal[member]) builder.setFinal(stateOf(block));
    for (let arc = dfa.firstArc[member]; arc < dfa.firstArc[member + 1]; arc++)
      builder.addArc(
        stateOf(block),
        dfa.inputs[arc],
        dfa.outputs[arc],
        stateOf(blocks.setOf[dfa.targets[arc]]),
      );
  }
  return builder.build();
}

/** Sets of the numbers below `size`. Each is a range of `items`, with its marked members at the front. */
class Partition {
  count: number;
  readonly items: Int32Array;
  readonly setOf: Int32Array;
  readonly start: Int32Array;
  readonly end: Int32Array;
  private readonly places: Int32Array;
  private readonly marked: Int32Array;
  private readonly touched: number[] = [];

  constructor(size: number) {
    this.count = Math.min(size, 1);
    this.items = new Int32Array(size).map((_, item) => item);
    this.places = this.items.slice();
    this.setOf = new Int32Array(size);
    this.start = new Int32Array(size);
    this.end = new Int32Array(size).fill(size);
    this.marked = new Int32Array(size);
  }

  /** Parts items whose keys differ. */
  splitBy(keys: Int32Array, keyCount: number): this {
    const { first, order } = groupBy(keys, keyCount);
    for (let key = 0; key < keyCount; key++) {
      for (let at = first[key]; at < first[key + 1]; at++) this.mark(order[at]);
      this.split();
    }
    return this;
  }

  /** Mark an item at most once between splits. */
  mark(item: number): void {
    const set = this.setOf[item];
    if (this.marked[set] === 0) this.touched.push(set);
    const front = this.start[set] + this.marked[set]++;
    const displaced = this.items[front];
    this.places[displaced] = this.places[item];
    this.items[this.places[item]] = displaced;
    this.places[item] = front;
    this.items[front] = item;
  }

  /** Parts marked from unmarked items. The smaller part becomes the new set, which gives the log n. */
  split(): void {
    const { start, end } = this;
    for (let set = this.touched.pop(); set !== undefined; set = this.touched.pop()) {
      const cut = start[set] + this.marked[set];
      this.marked[set] = 0;
      if (cut === end[set]) continue;
      const part = this.count++;
      if (cut - start[set] <= end[set] - cut) {
        start[part] = start[set];
        end[part] = start[set] = cut;
      } else {
        end[part] = end[set];
        start[part] = end[set] = cut;
      }
      for (let at = start[part]; at < end[part]; at++) this.setOf[this.items[at]] = part;
    }
  }
}
