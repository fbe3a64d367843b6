import type { CorpusFeatures } from "../features/corpus-features";
import type { MapEntries } from "./linear-map";
import type { Parameters } from "./parameters";
import type { Workshop } from "./workshop";

/**
 * The scores of all tokens are linear in the parameters, and are found in two steps: each bundle sums its features,
 * and each token its bundles and joins. The gradient takes the same steps backwards. So a suffix costs one addition
 * for each word that has it, however often the word occurs.
 *
 * All share one table. The parameters' rows come first, then from `firstBundleRow` the bundles', then the tokens'.
 */
export function scoringMaps(
  workshop: Workshop,
  parameters: Parameters,
  features: CorpusFeatures,
  tokenCount: number,
  firstBundleRow: number,
): { bundles: MapEntries; tokens: MapEntries } {
  const {
    bundleCount,
    bundleStarts,
    bundleFeatures,
    bundlesPerToken,
    tokenBundles,
    joinsPerToken,
    tokenJoins,
  } = features;
  const bundles = new MapWriter(workshop, parameters, bundleCount, bundleFeatures, 0);
  for (let bundle = 0; bundle < bundleCount; bundle++)
    bundles.endRow(bundleStarts[bundle], bundleStarts[bundle + 1]);
  const tokens = new MapWriter(workshop, parameters, tokenCount, tokenJoins, tokenBundles.length);
  for (let token = 0, at = 0; token < tokenCount; token++) {
    for (let place = 0; place < bundlesPerToken; place++) tokens.addRow(firstBundleRow + tokenBundles[at++]);
    tokens.endRow(token * joinsPerToken, (token + 1) * joinsPerToken);
  }
  return { bundles, tokens };
}

class MapWriter implements MapEntries {
  readonly rowStarts: Int32Array;
  readonly rows: Int32Array;
  readonly cells: Int32Array;
  private row = 0;
  private rowsUsed = 0;
  private cellsUsed = 0;

  constructor(
    workshop: Workshop,
    private readonly parameters: Parameters,
    rowCount: number,
    private readonly features: Int32Array,
    otherRows: number,
  ) {
    const { denseCount } = parameters;
    const { rowStarts } = parameters.layout;
    let dense = 0;
    let rare = 0;
    for (let at = 0; at < features.length; at++) {
      const feature = features[at];
      if (feature >= denseCount) rare += rowStarts[feature + 1] - rowStarts[feature];
      else if (feature >= 0) dense++;
    }
    this.rowStarts = workshop.integers(rowCount + 1);
    this.rows = workshop.integers(otherRows + dense);
    this.cells = workshop.integers(2 * rare);
  }

  addRow(source: number): void {
    this.rows[this.rowsUsed++] = source;
  }

  /** Adds a stretch of the features to the row, and starts the next. */
  endRow(first: number, end: number): void {
    const { cells, features } = this;
    const { denseCount, firstDenseRow, rareShift, stride } = this.parameters;
    const { rowStarts, tags } = this.parameters.layout;
    for (let at = first; at < end; at++) {
      const feature = features[at];
      if (feature >= denseCount) {
        for (let weight = rowStarts[feature]; weight < rowStarts[feature + 1]; weight++) {
          cells[this.cellsUsed++] = this.row * stride + tags[weight];
          cells[this.cellsUsed++] = rareShift + weight;
        }
      } else if (feature >= 0) this.addRow(firstDenseRow + feature);
    }
    this.rowStarts[++this.row] = this.rowsUsed;
  }
}

/** A map whose result starts at `firstRow` of the table. */
interface PlacedMap {
  readonly entries: MapEntries;
  readonly firstRow: number;
}

/** The transpose of some maps together, for the first `rowCount` rows of the table. */
export function transpose(
  workshop: Workshop,
  maps: readonly PlacedMap[],
  rowCount: number,
  stride: number,
): MapEntries {
  const rowStarts = workshop.integers(rowCount + 1);
  const cellStarts = new Int32Array(rowCount + 1);
  for (const { entries } of maps) countSources(entries, stride, rowStarts, cellStarts);
  for (let row = 0; row < rowCount; row++) {
    rowStarts[row + 1] += rowStarts[row];
    cellStarts[row + 1] += cellStarts[row];
  }
  const rows = workshop.integers(rowStarts[rowCount]);
  const cells = workshop.integers(2 * cellStarts[rowCount]);
  const cursors = { rowStarts: rowStarts.slice(), rows, cells };
  for (const map of maps) placeSources(map, stride, cursors, cellStarts);
  return { rowStarts, rows, cells };
}

function countSources(
  { rows, cells }: MapEntries,
  stride: number,
  rowCounts: Int32Array,
  cellCounts: Int32Array,
): void {
  for (let at = 0; at < rows.length; at++) rowCounts[rows[at] + 1]++;
  for (let at = 1; at < cells.length; at += 2) cellCounts[((cells[at] / stride) | 0) + 1]++;
}

function placeSources(
  { entries, firstRow }: PlacedMap,
  stride: number,
  into: MapEntries,
  nextCell: Int32Array,
): void {
  const { rowStarts, rows, cells } = entries;
  for (let row = 0; row + 1 < rowStarts.length; row++)
    for (let at = rowStarts[row]; at < rowStarts[row + 1]; at++)
      into.rows[into.rowStarts[rows[at]]++] = firstRow + row;
  for (let at = 0; at < cells.length; at += 2) {
    const place = 2 * nextCell[(cells[at + 1] / stride) | 0]++;
    into.cells[place] = cells[at + 1];
    into.cells[place + 1] = firstRow * stride + cells[at];
  }
}
