import type { LinearParameters, Targets } from "../linear/learner";
import type { Part } from "../linear/parts";
import { lastLayer, sigmoid, toProbabilities } from "../linear/scores";
import { exampleCount } from "../linear/targets";

/** Turns a label's score s into the log-odds `slope` × s + `intercept`. */
export interface Line {
  readonly slope: number;
  readonly intercept: number;
}

/** The log loss of held-out examples under a line, with its first and second derivatives by slope (a) and intercept (b). */
type Objective = (line: Line) => { loss: number; a: number; b: number; aa: number; ab: number; bb: number };

/**
 * A line for each label, fitted to held-out scores. Exclusive labels share one slope and have no intercept
 * (temperature scaling), which changes no decision. Otherwise each label has its own line (Platt scaling).
 */
export function calibrate(scores: Float64Array, targets: Targets): Line[] {
  const { labelCount, multiLabel } = targets;
  const spread = spreadOf(scores, labelCount, multiLabel);
  const shared = multiLabel ? undefined : minimise(softmaxLoss(scores, targets), spread);
  return Array.from(
    { length: labelCount },
    (_, label) =>
      shared ?? minimise(sigmoidLoss(columnOf(scores, labelCount, label), truthOf(targets, label)), spread),
  );
}

export const calibratedScores = (scores: Float64Array, lines: readonly Line[]) =>
  scores.map((score, at) => lines[at % lines.length].slope * score + lines[at % lines.length].intercept);

/** The part with the lines multiplied into its numbers. It takes over the part's weights. */
export function calibratedPart(part: Part, lines: readonly Line[]): Part {
  const { weighting, weights, bias, head } = part;
  const last = calibratedLayer(lastLayer(part), lines);
  if (!head) return { weighting, ...last };
  return { weighting, weights, bias, head: { ...head, layers: [...head.layers.slice(0, -1), last] } };
}

function calibratedLayer(
  { weights, base, bias }: LinearParameters,
  allLines: readonly Line[],
): LinearParameters {
  const lines = allLines.slice(-bias.length);
  const slopes = Float64Array.from(lines, ({ slope }) => slope);
  for (let at = 0; at < weights.length;)
    for (let column = 0; column < slopes.length; column++) weights[at++] *= slopes[column];
  return {
    weights,
    base: base?.map((weight, column) => weight * slopes[column]),
    bias: calibratedScores(Float64Array.from(bias), lines),
  };
}

export const columnOf = (rows: Float64Array, width: number, column: number) =>
  new Float64Array(rows.length / width).map((_, row) => rows[row * width + column]);

/** 1 for each example that has the label. */
export function truthOf(targets: Targets, label: number): Uint8Array {
  const { starts, labels } = targets;
  const truth = new Uint8Array(exampleCount(targets));
  for (let example = 0; example < truth.length; example++)
    for (let at = starts[example]; at < starts[example + 1]; at++)
      if (labels[at] === label) truth[example] = 1;
  return truth;
}

/** The typical size of the differences that decide: among a row's scores, or else among a label's. */
function spreadOf(scores: Float64Array, labelCount: number, multiLabel: boolean): number {
  let squares = 0;
  for (let at = 0; at < scores.length; at++)
    squares += (scores[at] - scores[multiLabel ? at % labelCount : at - (at % labelCount)]) ** 2;
  return Math.sqrt(squares / scores.length) || 1;
}

function softmaxLoss(scores: Float64Array, { labelCount, labels }: Targets): Objective {
  const shares = new Float64Array(labelCount);
  return ({ slope }) => {
    const sums = { loss: 0, a: 0, b: 0, aa: 0, ab: 0, bb: 0 };
    labels.forEach((right, example) => {
      const row = scores.subarray(example * labelCount, (example + 1) * labelCount);
      for (let label = 0; label < labelCount; label++) shares[label] = slope * row[label];
      toProbabilities(shares, false);
      let mean = 0;
      let meanSquare = 0;
      for (let label = 0; label < labelCount; label++) {
        const lead = row[label] - row[right];
        mean += shares[label] * lead;
        meanSquare += shares[label] * lead * lead;
      }
      sums.loss -= Math.log(shares[right] || Number.MIN_VALUE);
      sums.a += mean;
      sums.aa += meanSquare - mean * mean;
    });
    return sums;
  };
}

function sigmoidLoss(scores: Float64Array, truth: Uint8Array): Objective {
  return ({ slope, intercept }) => {
    const sums = { loss: 0, a: 0, b: 0, aa: 0, ab: 0, bb: 0 };
    for (let example = 0; example < scores.length; example++) {
      const score = scores[example];
      const sign = truth[example] ? 1 : -1;
      const right = sigmoid(sign * (slope * score + intercept));
      const curvature = right * (1 - right);
      sums.loss -= Math.log(right || Number.MIN_VALUE);
      sums.a -= sign * (1 - right) * score;
      sums.b -= sign * (1 - right);
      sums.aa += curvature * score * score;
      sums.ab += curvature * score;
      sums.bb += curvature;
    }
    return sums;
  };
}

/** The weight of the prior that draws an intercept towards 0. */
const INTERCEPT_PRIOR = 0.1;

/**
 * Newton's method, halving steps that overshoot. A gamma prior, a × spread − ln a, keeps the slope positive
 * and finite where the held-out examples are few or all right.
 */
function minimise(objective: Objective, spread: number): Line {
  const at = (line: Line) => {
    const { slope, intercept } = line;
    const { loss, a, b, aa, ab, bb } = objective(line);
    return {
      line,
      loss: loss + slope * spread - Math.log(slope) + (INTERCEPT_PRIOR * intercept ** 2) / 2,
      a: a + spread - 1 / slope,
      b: b + INTERCEPT_PRIOR * intercept,
      aa: aa + slope ** -2,
      ab,
      bb: bb + INTERCEPT_PRIOR,
    };
  };
  let best = at({ slope: 1 / spread, intercept: 0 });
  for (let step = 1, turn = 0; turn < 100; turn++) {
    const { line, a, b, aa, ab, bb } = best;
    const determinant = aa * bb - ab * ab;
    const [downA, downB] = [(bb * a - ab * b) / determinant, (aa * b - ab * a) / determinant];
    if (!(a * downA + b * downB > 0.01)) break;
    const next = at({ slope: line.slope - step * downA, intercept: line.intercept - step * downB });
    if (next.loss < best.loss) [best, step] = [next, 1];
    else step /= 2;
  }
  return best.line;
}
