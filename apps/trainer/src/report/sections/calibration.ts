import * as Plot from "@observablehq/plot";
import { grouped, percent } from "../../terminal/output";
import { chart, FAINT, GOOD, PERCENT_AXIS } from "../charts/plot";
import type { Section } from "../page/page";
import { explained, panels } from "../page/parts";

const STEPS = 100;
const BINS = 10;

interface Bin {
  readonly count: number;
  /** The mean probability. */
  readonly stated: number;
  /** The share that is right. */
  readonly right: number;
}

/** Counts how often answers are right, by the probability that the model gave them. */
export class Calibration {
  private readonly counts = new Float64Array(STEPS);
  private readonly hits = new Float64Array(STEPS);
  private readonly probabilities = new Float64Array(STEPS);

  add(probability: number, isRight: boolean): void {
    const step = Math.min(STEPS - 1, Math.floor(STEPS * probability));
    this.counts[step]++;
    this.hits[step] += Number(isRight);
    this.probabilities[step] += probability;
  }

  /** The answers from step `start` up to `end`. */
  between(start: number, end = STEPS): Bin {
    const sum = (values: Float64Array) => values.subarray(start, end).reduce((a, b) => a + b, 0);
    const count = sum(this.counts);
    return { count, stated: sum(this.probabilities) / count, right: sum(this.hits) / count };
  }

  /** Those of ten bins of equal width that are not empty. */
  bins(): Bin[] {
    const width = STEPS / BINS;
    const all = Array.from({ length: BINS }, (_, bin) => this.between(bin * width, (bin + 1) * width));
    return all.filter(({ count }) => count > 0);
  }

  /** The expected calibration error (Naeini et al. 2015). */
  error(): number {
    const gaps = this.bins().reduce(
      (sum, { count, stated, right }) => sum + count * Math.abs(stated - right),
      0,
    );
    return gaps / this.between(0).count;
  }
}

/** `answers` says what was counted, as a plural noun. Without `oneEach`, an item has any number of them. */
export function calibrationSection(
  calibration: Calibration,
  answers: string,
  oneEach = true,
): Section | false {
  const bins = calibration.bins();
  if (bins.length === 0) return false;
  const position = { x: "stated", y: "right" };
  const reliability = chart(`How often ${answers} are right, by their probability`, {
    x: { ...PERCENT_AXIS, label: "probability" },
    y: { ...PERCENT_AXIS, label: null },
    r: { range: [2, 10] },
    marks: [
      Plot.line(
        [
          [0, 0],
          [1, 1],
        ],
        { stroke: FAINT, strokeDasharray: "4 4", strokeWidth: 1 },
      ),
      Plot.line(bins, { ...position, stroke: GOOD }),
      Plot.dot(bins, {
        ...position,
        r: "count",
        fill: GOOD,
        title: ({ count, stated, right }: Bin) =>
          `${grouped(count)} at ${percent(stated)}: ${percent(right)} right`,
      }),
    ],
  });
  return {
    title: "Calibration",
    body: [
      explained(
        `On the dashed line, probabilities mean what they say; below it, the model is too sure. A dot's size is its number of ${answers}. The mean gap is ${(100 * calibration.error()).toFixed(1)} points.`,
      ),
      panels(reliability, oneEach && thresholdChart(calibration, answers)),
    ],
  };
}

function thresholdChart(calibration: Calibration, answers: string) {
  const total = calibration.between(0).count;
  const points = Array.from({ length: STEPS }, (_, step) => {
    const { count, right } = calibration.between(step);
    return { threshold: step / STEPS, kept: count / total, right };
  }).filter(({ kept }) => kept > 0);
  return chart(`With a threshold: ${answers} kept (dashed), and right among those (solid)`, {
    x: { ...PERCENT_AXIS, label: "threshold" },
    y: { ...PERCENT_AXIS, label: null },
    marks: [
      Plot.line(points, { x: "threshold", y: "kept", stroke: FAINT, strokeDasharray: "6 3" }),
      Plot.line(points, { x: "threshold", y: "right", stroke: GOOD, strokeWidth: 2 }),
    ],
  });
}
