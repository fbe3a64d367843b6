import { columnFrequencies, type SparseMatrix, SparseMatrixBuilder } from "@woodchuck/core";
import type { FeatureBlock } from "../features/block";
import type { LabelledMatrix } from "../linear/learner";
import type { WeightingSettings } from "./options";
import { type Span, spansOf, Weighting } from "./weighting";

export interface WeightingPlan extends WeightingSettings {
  /** Features that are in fewer rows than this are left out. */
  readonly minCount: number;
  /** The length of each kind of block against that of words; 0 leaves it out. */
  readonly emphasis?: Readonly<Record<string, number>>;
}

/** These blocks have few features, so at full length each would drown a word. */
const EMPHASIS: Readonly<Record<string, number>> = { shapes: 0.5, lexicon: 0.5 };

/** Learns a weighting from `rows` alone. A feature that they lack is left out, as if they were all the data. */
export function fitWeighting(
  counts: LabelledMatrix,
  rows: Int32Array,
  blocks: readonly FeatureBlock[],
  plan: WeightingPlan,
): Weighting {
  const { weighting: scheme, logRatio, minCount } = plan;
  const emphasisOf = ({ kind }: FeatureBlock) => plan.emphasis?.[kind] ?? EMPHASIS[kind] ?? 1;
  const spans = spansOf(blocks);
  const whole = rows.length === counts.matrix.rowCount && !plan.emphasis;
  if (whole && scheme === "count" && !logRatio) return new Weighting(blocks, scheme, undefined, []);

  const frequencies = columnFrequencies(counts.matrix, counts.featureCount, rows);
  const factors = new Float32Array(counts.featureCount);
  for (const block of blocks.filter(emphasisOf)) {
    for (let feature = block.start; feature < block.end; feature++) {
      if (frequencies[feature] < (block.numeric ? 1 : minCount)) continue;
      // Smoothed as if one more row held every feature.
      const idf = Math.log((1 + rows.length) / (1 + frequencies[feature])) + 1;
      factors[feature] = scheme === "tfidf" && !block.numeric ? idf : 1;
    }
  }
  if (logRatio) applyLogRatios(counts, rows, frequencies, blocks, factors);
  if (scheme !== "tfidf") return new Weighting(blocks, scheme, factors, []);

  const emphases = spans.map(({ start, end }) =>
    Math.max(0, ...blocks.filter((block) => block.end > start && block.start < end).map(emphasisOf)),
  );
  const lengths = emphases.map((emphasis) => emphasis / Math.hypot(...emphases) || 0);
  spans.forEach((span, index) => {
    if (span.numeric) scaleMeasurements(counts.matrix, rows, frequencies, span, lengths[index], factors);
  });
  return new Weighting(blocks, scheme, factors, lengths);
}

/** The values of `rows`. */
export function weighRows(weighting: Weighting, counts: SparseMatrix, rows: Int32Array): SparseMatrix {
  if (weighting.isIdentity && rows.length === counts.rowCount) return counts;
  const matrix = new SparseMatrixBuilder();
  matrix.reserve(rows.reduce((sum, row) => sum + counts.rowStarts[row + 1] - counts.rowStarts[row], 0));
  for (const row of rows) weighting.weigh(counts, row, matrix);
  return matrix;
}

/** Measurements come in any unit. Each is divided by its typical size, and a row of them gets `length` on average. */
function scaleMeasurements(
  { rowStarts, columns, values }: SparseMatrix,
  rows: Int32Array,
  frequencies: Int32Array,
  { start, end }: Span,
  length: number,
  factors: Float32Array,
): void {
  const squares = new Float64Array(end - start);
  let entries = 0;
  for (const row of rows) {
    for (let entry = rowStarts[row]; entry < rowStarts[row + 1]; entry++) {
      if (columns[entry] < start || columns[entry] >= end) continue;
      squares[columns[entry] - start] += values[entry] ** 2;
      entries++;
    }
  }
  squares.forEach((sum, at) => {
    const typical = Math.sqrt(sum / frequencies[start + at]);
    factors[start + at] *= typical > 0 ? length / typical / Math.sqrt(entries / rows.length) : 0;
  });
}

/**
 * Wang and Manning 2012: r = ln((p / Σp) / (q / Σq)), where p and q are 1 + the number of rows with the
 * feature inside and outside a label. The sign is left to the learner. A feature takes its largest r over
 * the labels that it occurs in.
 */
function applyLogRatios(
  { matrix: { rowStarts, columns }, featureCount, targets }: LabelledMatrix,
  rows: Int32Array,
  frequencies: Int32Array,
  blocks: readonly FeatureBlock[],
  factors: Float32Array,
): void {
  const { labelCount, starts, labels } = targets;
  const inside = new Int32Array(featureCount * labelCount);
  const masses = new Float64Array(labelCount);
  for (const row of rows) {
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      for (let entry = rowStarts[row]; entry < rowStarts[row + 1]; entry++) {
        if (factors[columns[entry]] === 0) continue;
        inside[columns[entry] * labelCount + labels[at]]++;
        masses[labels[at]]++;
      }
    }
  }
  const vocabulary = factors.reduce((count, factor) => count + Math.sign(factor), 0);
  const all = frequencies.reduce(
    (sum, frequency, feature) => sum + frequency * Math.sign(factors[feature]),
    0,
  );
  const massRatios = masses.map((mass) => Math.log((vocabulary + all - mass) / (vocabulary + mass)));
  for (const { start, end } of blocks.filter(({ numeric }) => !numeric)) {
    for (let feature = start; feature < end; feature++) {
      let largest = 0;
      for (let label = 0; label < labelCount; label++) {
        const count = inside[feature * labelCount + label];
        if (count === 0) continue;
        const ratio = Math.log((1 + count) / (1 + frequencies[feature] - count)) + massRatios[label];
        largest = Math.max(largest, Math.abs(ratio));
      }
      factors[feature] *= largest;
    }
  }
}
