import * as Plot from "@observablehq/plot";
import type { Html } from "../page/html";
import { clipped, figure } from "../page/text";
import { BAD, chart, GOOD, textWidth } from "./plot";

export interface SweepPoint {
  readonly value: string | number;
  readonly score: number;
  readonly best: boolean;
  /** All of the trial's settings. */
  readonly title: string;
}

/** From this ratio of largest to smallest, values were most likely chosen on a logarithmic scale. */
const WIDE_RANGE = 20;

/** So few values are spaced evenly, each with its own tick. */
const MOST_TICKS = 8;

/** Each trial's score against one option. */
export function sweepChart(
  option: string,
  points: readonly SweepPoint[],
  format: (score: number) => string,
): Html {
  const distinct = [...new Set(points.map(({ value }) => value))];
  const numbers = distinct.filter((value) => typeof value === "number").sort((a, b) => a - b);
  const values = [...numbers, ...distinct.filter((value) => typeof value === "string").sort()];
  const isNumeric = numbers.length === values.length && numbers.length > MOST_TICKS;
  const names = values.map((value) => (typeof value === "number" ? figure(value) : clipped(value, 24)));
  const longest = Math.max(...names.map((name) => textWidth(name, 12)));
  const slanted = !isNumeric && longest * names.length > 440;
  const x: Plot.ScaleOptions = isNumeric
    ? {
        type: numbers[0] > 0 && numbers[numbers.length - 1] >= WIDE_RANGE * numbers[0] ? "log" : "linear",
        inset: 24,
      }
    : {
        type: "point",
        domain: names.keys(),
        tickFormat: (at: number) => names[at],
        tickRotate: slanted ? -30 : 0,
      };
  const position = { x: ({ value }: SweepPoint) => (isNumeric ? value : values.indexOf(value)), y: "score" };
  const marginBottom = slanted ? 40 + longest / 2 : 42;
  return chart(undefined, {
    height: 220 + marginBottom,
    marginTop: 10,
    marginBottom,
    marginLeft: 60,
    x: { ...x, label: option, labelAnchor: "center", labelArrow: "none" },
    y: { label: null, grid: true, nice: true, ticks: 5, inset: 8, tickFormat: format },
    marks: [
      Plot.dot(points, { ...position, r: 4.5, fill: GOOD, fillOpacity: 0.7, title: "title" }),
      Plot.dot(
        points.filter(({ best }) => best),
        { ...position, r: 8, stroke: BAD },
      ),
    ],
  });
}
