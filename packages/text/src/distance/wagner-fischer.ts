import { type EditCosts, tidy, varyingCosts } from "./edit-costs";
import { bandWithin, MAX_CELLS, MAX_TABLE_BYTES, tooLarge } from "./band";
import { DELETE, INSERT, MATCH, type OnMove, SUBSTITUTE, TRANSPOSE } from "./moves";
import { type Costs, costOptions, resolveCosts } from "./options";
import { type Sequence, SymbolPair } from "./symbols";

/** What a table is filled for, which decides how much of it is kept. */
export type Purpose = "distance" | "alignment" | "table";

const pair = /* @__PURE__ */ new SymbolPair();

/**
 * The table of Wagner and Fischer (1974), with the transpositions of Lowrance and Wagner (1975).
 * D[i][j] is the cost of turning the first i items of the source into the first j of the target.
 * Only the band with the given `slack` is filled.
 *
 * Ties go to a deletion, then a substitution, an insertion and a match, as in the bit-parallel trace.
 */
export class EditTable<Item> {
  private readonly source: number[];
  private readonly target: number[];
  private readonly varying: EditCosts | undefined;
  private readonly lowest: number;
  private readonly highest: number;
  /** A stored row has an infinite cell at each end, so that the band's edges need no tests. */
  private readonly stride: number;
  /** Rows share storage by `i & rowMask` where the recurrence looks back only two. */
  private readonly rowMask: number;
  private readonly cells: Float64Array;
  private readonly moves: Uint8Array | undefined;
  /** For each column, the last row so far whose item equals the column's. */
  private readonly matchedRows: number[];

  constructor(
    source: Sequence<Item>,
    target: Sequence<Item>,
    private readonly costs: Costs<Item>,
    slack: number,
    purpose: Purpose,
  ) {
    pair.load(source, target);
    // Copies, because a cost function may itself measure a distance.
    this.source = copyOf(pair.source);
    this.target = copyOf(pair.target);
    const rows = this.source.length;
    const columns = this.target.length;
    const band = bandWithin(rows, columns, Math.min(slack, rows + columns));
    this.lowest = band.lowest;
    this.highest = band.highest;
    this.stride = Math.min(columns, this.highest - this.lowest) + 3;

    const keepsAll = purpose === "table" || costs.transpositions === "damerau";
    const area = (rows + 1) * this.stride;
    const bytes = area * ((keepsAll ? 8 : 0) + (purpose === "alignment" ? 1 : 0));
    if (area > MAX_CELLS || bytes > MAX_TABLE_BYTES) throw tooLarge(rows, columns);
    this.rowMask = keepsAll ? -1 : 3;
    this.cells = new Float64Array(keepsAll ? area : 4 * this.stride);
    this.moves = purpose === "alignment" ? new Uint8Array(area) : undefined;
    this.matchedRows = this.target.map(() => 0);
    this.varying = varyingCosts(source, target, costs);
    for (let row = 0; row <= rows; row++) this.fillRow(row);
  }

  get distance(): number {
    return tidy(this.at(this.source.length, this.target.length));
  }

  at(row: number, column: number): number {
    const inBand = column - row >= this.lowest && column - row <= this.highest;
    return inBand ? this.cells[this.offsetOf(row) + column] : Infinity;
  }

  /** Walks back along a cheapest alignment. */
  trace(onMove: OnMove): void {
    const { source, target, moves } = this;
    let row = source.length;
    let column = target.length;
    while (moves && row + column > 0) {
      const move = moves[this.offsetOf(row, -1) + column];
      if (move === TRANSPOSE) {
        const swappedRow = source.lastIndexOf(target[column - 1], row - 2);
        column = target.lastIndexOf(source[row - 1], column - 2);
        row = swappedRow;
      } else {
        if (move !== INSERT) row--;
        if (move !== DELETE) column--;
      }
      onMove(move, row, column);
    }
  }

  /** Where a row's column 0 would be stored. */
  private offsetOf(row: number, rowMask = this.rowMask): number {
    return (row & rowMask) * this.stride + 1 - Math.max(0, row + this.lowest);
  }

  private fillRow(row: number): void {
    const { target, cells, moves, varying, matchedRows } = this;
    const { insertionCost, deletionCost, substitutionCost, transpositionCost, transpositions } = this.costs;
    const first = Math.max(0, row + this.lowest);
    const last = Math.min(target.length, row + this.highest);
    const here = this.offsetOf(row);
    const above = this.offsetOf(row - 1);
    const movesHere = this.offsetOf(row, -1);
    const item = row > 0 ? this.source[row - 1] : -1;
    const deletion = varying && row > 0 ? varying.deletion(row - 1) : deletionCost;
    // How many items may lie between two that swap.
    const reach = transpositions === "none" ? -1 : transpositions === "restricted" ? 0 : target.length + row;
    // A swap can start with a match just outside the band.
    let matchedColumn = first > 1 && target[first - 2] === item ? first - 1 : 0;
    if (last < target.length && target[last] === item) matchedRows[last] = row;

    let best = Infinity;
    cells[here + first - 1] = cells[here + last + 1] = Infinity;
    for (let column = first; column <= last; column++) {
      let move = INSERT;
      if (column > 0) best += varying ? varying.insertion(column - 1) : insertionCost;
      else if (row === 0) best = 0;

      if (row > 0 && column > 0) {
        const matches = item === target[column - 1];
        let cost = cells[above + column - 1];
        if (!matches) cost += varying ? varying.substitution(row - 1, column - 1) : substitutionCost;
        if (cost < best || (cost === best && !matches)) {
          best = cost;
          move = matches ? MATCH : SUBSTITUTE;
        }
        if (matches) {
          matchedColumn = column;
          matchedRows[column - 1] = row;
        } else if (reach >= 0 && matchedColumn > 0 && matchedRows[column - 1] > 0) {
          const matchedRow = matchedRows[column - 1];
          const deleted = row - matchedRow - 1;
          const inserted = column - matchedColumn - 1;
          if (deleted + inserted <= reach) {
            const swap = transpositionCost + deleted * deletionCost + inserted * insertionCost;
            cost = this.at(matchedRow - 1, matchedColumn - 1) + swap;
            if (cost < best) {
              best = cost;
              move = TRANSPOSE;
            }
          }
        }
      }
      if (row > 0 && cells[above + column] + deletion <= best) {
        best = cells[above + column] + deletion;
        move = DELETE;
      }
      cells[here + column] = best;
      if (moves) moves[movesHere + column] = move;
    }
  }
}

/** Stands in for the bit-parallel kernel where WebAssembly cannot be compiled. */
export class PlainComparison {
  readonly rows: number;
  readonly columns: number;
  private readonly costs = resolveCosts<unknown>(costOptions, {});

  constructor(
    private readonly source: Sequence,
    private readonly target: Sequence,
  ) {
    pair.load(source, target);
    this.rows = pair.source.length;
    this.columns = pair.target.length;
  }

  distanceWithin(limit: number): number {
    return this.fill(limit, "distance").distance;
  }

  traceBack(distance: number, onMove: OnMove): void {
    this.fill(distance, "alignment").trace(onMove);
  }

  private fill(limit: number, purpose: Purpose): EditTable<unknown> {
    const slack = (limit - Math.abs(this.columns - this.rows)) >> 1;
    return new EditTable(this.source, this.target, this.costs, slack, purpose);
  }
}

function copyOf({ items, length }: SymbolPair["source"]): number[] {
  const copy: number[] = [];
  for (let index = 0; index < length; index++) copy.push(items[index]);
  return copy;
}
