import { IntList, UNKNOWN } from "@woodchuck/core";
import { PairIndex } from "../../features/numbering/pair-index";
import { MAX_WORD_LENGTH } from "../words";
import { EDGE, PLAIN_COSTS, type Rule } from "./rule";

const EMPTY_PIECE = 0;
const NONE = -1;
/** A row of the table has a cell for each prefix of a word with its edges. */
const WIDTH = MAX_WORD_LENGTH + 3;
/** A placed rule is four numbers: the rule, where its typed piece starts and ends, and the next in its chain. */
const PLACED = 4;

/** Writes a word's code points between two edges, and returns how many that makes. */
function spell(word: string, letters: Int32Array): number {
  let length = 0;
  letters[length++] = EDGE.charCodeAt(0);
  for (let unit = 0; unit < word.length; unit++) {
    const letter = (letters[length++] = word.codePointAt(unit) ?? 0);
    if (letter > 0xffff) unit++;
  }
  letters[length++] = EDGE.charCodeAt(0);
  return length;
}

/**
 * The noisy channel: −ln P(typed | intended), by the cheapest way to cut both words into pieces that match,
 * differ by a plain edit, or make a rule. Words are at most `MAX_WORD_LENGTH` long.
 */
export class Channel {
  /** A trie of the rules' pieces: a piece and one more letter give the id of the longer piece, less one. */
  private readonly pieces = new PairIndex();
  private readonly intendedPieces: Int32Array;
  private readonly costs: Float32Array;
  /** Chains of the rules that share a typed piece. */
  private readonly firstRule: Int32Array;
  private readonly nextRule: Int32Array;

  // One typed word meets many candidates, so the rules that fit it are placed once, chained by intended piece.
  private readonly typed = new Int32Array(WIDTH);
  private typedLength = 0;
  private readonly placed = new IntList();
  private readonly firstPlaced: Int32Array;
  private readonly insertCosts = new Float32Array(WIDTH);

  private readonly intended = new Int32Array(WIDTH);
  private readonly table = new Float32Array(WIDTH * WIDTH);

  constructor(readonly rules: readonly Rule[]) {
    const idOf = (piece: string) => {
      let id = EMPTY_PIECE;
      for (const letter of piece) id = this.pieces.lookUp(id, letter.codePointAt(0) ?? 0, true) + 1;
      return id;
    };
    this.intendedPieces = Int32Array.from(rules, ([intended]) => idOf(intended));
    const typedPieces = Int32Array.from(rules, ([, typed]) => idOf(typed));
    this.costs = Float32Array.from(rules, ([, , cost]) => cost);
    this.firstRule = new Int32Array(this.pieces.size + 1).fill(NONE);
    this.firstPlaced = this.firstRule.slice();
    this.nextRule = new Int32Array(rules.length);
    typedPieces.forEach((piece, rule) => {
      this.nextRule[rule] = this.firstRule[piece];
      this.firstRule[piece] = rule;
    });
  }

  /** Sets the typed word that `costOf` explains. */
  observe(word: string): void {
    const { typed, placed, firstPlaced, intendedPieces, insertCosts } = this;
    for (let at = 0; at < placed.length; at += PLACED) firstPlaced[intendedPieces[placed.items[at]]] = NONE;
    placed.clear();
    insertCosts.fill(PLAIN_COSTS.insert);
    const length = (this.typedLength = spell(word, typed));
    for (let start = 0; start < length; start++) {
      for (let end = start, piece = EMPTY_PIECE; ; end++) {
        for (let rule = this.firstRule[piece]; rule !== NONE; rule = this.nextRule[rule])
          this.place(rule, start, end);
        if (end === length) break;
        const longer = this.pieces.lookUp(piece, typed[end], false);
        if (longer === UNKNOWN) break;
        piece = longer + 1;
      }
    }
  }

  private place(rule: number, start: number, end: number): void {
    const { placed, firstPlaced, insertCosts } = this;
    const piece = this.intendedPieces[rule];
    if (piece === EMPTY_PIECE) {
      if (end === start + 1) insertCosts[end] = Math.min(insertCosts[end], this.costs[rule]);
      return;
    }
    const at = placed.length;
    const items = placed.resize(at + PLACED);
    items[at] = rule;
    items[at + 1] = start;
    items[at + 2] = end;
    items[at + 3] = firstPlaced[piece];
    firstPlaced[piece] = at;
  }

  /** The cost of typing the observed word for `word`, or infinity if it is over `limit`. */
  costOf(word: string, limit = Infinity): number {
    const { typed, typedLength, intended, table, insertCosts, firstPlaced, costs, pieces } = this;
    const { delete: deletion, substitute, swap, firstLetter } = PLAIN_COSTS;
    const placed = this.placed.items;
    const length = spell(word, intended);
    // People seldom get the first letter wrong.
    const surcharge = intended[1] === typed[1] ? 0 : firstLetter;
    const budget = limit - surcharge;
    const width = typedLength + 1;
    table.fill(Infinity, 0, width * (length + 1));
    table[0] = 0;

    // Cell (i, j) is the cost of typing j letters for i. Each row passes its costs on to later ones, and the
    // search ends at a row that nothing within the budget reaches or jumps over.
    for (let i = 0, reach = 0; i < length; i++) {
      if (i > reach) return Infinity;
      const row = i * width;
      const letter = intended[i];
      let least = Infinity;
      for (let j = 0; j < typedLength; j++) {
        const cost = table[row + j];
        if (cost > budget) continue;
        if (cost < least) least = cost;
        const below = row + width + j;
        lower(table, row + j + 1, cost + insertCosts[j + 1]);
        lower(table, below, cost + deletion);
        lower(table, below + 1, letter === typed[j] ? cost : cost + substitute);
        if (
          i + 1 < length &&
          j + 1 < typedLength &&
          letter === typed[j + 1] &&
          intended[i + 1] === typed[j]
        ) {
          lower(table, below + width + 2, cost + swap);
          if (reach < i + 2) reach = i + 2;
        }
      }
      if (least === Infinity) continue;
      if (reach === i) reach++;
      for (let end = i + 1, piece = EMPTY_PIECE; end <= length; end++) {
        piece = pieces.lookUp(piece, intended[end - 1], false) + 1;
        if (piece === EMPTY_PIECE) break;
        for (let at = firstPlaced[piece]; at !== NONE; at = placed[at + 3]) {
          const cost = table[row + placed[at + 1]] + costs[placed[at]];
          if (cost > budget) continue;
          lower(table, end * width + placed[at + 2], cost);
          if (reach < end) reach = end;
        }
      }
    }
    const cost = table[length * width + typedLength];
    return cost > budget ? Infinity : cost + surcharge;
  }
}

function lower(table: Float32Array, cell: number, cost: number): void {
  if (cost < table[cell]) table[cell] = cost;
}
