import { columnFrequencies, type SparseMatrix, SparseMatrixBuilder } from "@woodchuck/core";
import type { FeatureBlock } from "../features/block";
import type { LabelledMatrix } from "../linear/learner";
import type { WeightingSettings } from "./options";
import { type Span, spansOf, Weighting } from "./weighting";

export interface WeightingPlan extends WeightingSettings {
  /** Features that are in fewer rows than this are left out. */
  readonly minCount: number;
  /** Whether values must keep their sign, so that measurements are not centred. */
  readonly countsOnly?: boolean;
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
  if (whole && scheme === "count" && !logRatio) return new Weighting(blocks, { scheme, lengths: [] });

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
  if (scheme !== "tfidf") return new Weighting(blocks, { scheme, factors, lengths: [] });

  const emphases = spans.map(({ start, end }) =>
    Math.max(0, ...blocks.filter((block) => block.end > start && block.start < end).map(emphasisOf)),
  );
  const lengths = emphases.map((emphasis) => emphasis / Math.hypot(...emphases) || 0);
  const centres = new Float32Array(spans.some(({ numeric }) => numeric) ? factors.length : 0);
  spans.forEach((span, index) => {
    if (!span.numeric) return;
    const { means, sizes } = measure(counts.matrix, rows, span, !plan.countsOnly);
    const perRow = frequencies
      .subarray(span.start, span.end)
      .reduce((sum, count) => sum + count / rows.length, 0);
    centres.set(means, span.start);
    // Measurements come in any unit. Each is divided by its typical size, and a row of them gets its length on average.
    sizes.forEach(
      (size, at) => (factors[span.start + at] *= size > 0 ? lengths[index] / size / Math.sqrt(perRow) : 0),
    );
  });
  return new Weighting(blocks, {
    scheme,
    factors,
    lengths,
    centres: centres.some(Boolean) ? centres : undefined,
  });
}

/** The values of `rows`. */
export function weighRows(weighting: Weighting, counts: SparseMatrix, rows: Int32Array): SparseMatrix {
  if (weighting.isIdentity && rows.length === counts.rowCount) return counts;
  const matrix = new SparseMatrixBuilder();
  matrix.reserve(Math.ceil((counts.rowStarts[counts.rowCount] * rows.length * 1.02) / counts.rowCount));
  for (const row of rows) weighting.weigh(counts, row, matrix);
  return matrix;
}

/**
 * The centre and typical size of each measurement. One that stays far from zero, such as a year, is centred on
 * its mean; the others keep their zeros, so that rows stay sparse.
 */
function measure(
  { rowStarts, columns, values }: SparseMatrix,
  rows: Int32Array,
  { start, end }: Span,
  centring: boolean,
) {
  const [counts, sums, squares] = [0, 1, 2].map(() => new Float64Array(end - start));
  for (const row of rows) {
    for (let entry = rowStarts[row]; entry < rowStarts[row + 1]; entry++) {
      if (columns[entry] < start || columns[entry] >= end) continue;
      counts[columns[entry] - start]++;
      sums[columns[entry] - start] += values[entry];
      squares[columns[entry] - start] += values[entry] ** 2;
    }
  }
  const variances = squares.map((sum, at) => sum / rows.length - (sums[at] / rows.length) ** 2);
  const means = sums.map((sum, at) => {
    const mean = sum / rows.length;
    // A variance within rounding error of zero belongs to a constant.
    return centring && variances[at] < mean ** 2 && variances[at] > 1e-14 * mean ** 2 ? mean : 0;
  });
  return {
    means,
    sizes: means.map((mean, at) => Math.sqrt(mean ? variances[at] : squares[at] / counts[at])),
  };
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
