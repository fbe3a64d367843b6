import * as Plot from "@observablehq/plot";
import { indices, Random, topIndices, type WordVectors } from "@woodchuck/core";
import { UMAP } from "umap-js";
import { placeLabels, type Point } from "../charts/place-labels";
import { chart, FAINT, GOOD, PAGE_WIDTH } from "../charts/plot";
import type { Section } from "../page/page";
import { explained } from "../page/parts";
import { clipped } from "../page/text";

const MOST_WORDS = 600;
const LEAST_WORDS = 5;
const NEIGHBOURS = 8;
const FRAME = { width: PAGE_WIDTH, height: 900 };
const MARGIN = 30;
const FONT_SIZE = 11;

/** The rows of frequent words. The very commonest are mostly function words, which say little about a domain. */
export function tellingWords({ size }: WordVectors): number[] {
  const skipped = Math.min(100, Math.floor(size / 20));
  return [...indices(Math.min(MOST_WORDS, size - skipped))].map((rank) => skipped + rank);
}

export function wordMapSection(model: WordVectors): Section | false {
  const rows = tellingWords(model).flatMap((id) => unitRow(model, id) ?? []);
  if (rows.length < LEAST_WORDS) return false;
  const places = project(cosinesOf(rows, model.dim));
  const [xs, ys] = [FRAME.width, FRAME.height].map((length, axis) =>
    stretched(
      places.map((place) => place[axis]),
      length,
    ),
  );
  const points = rows.map(({ word }, at) => ({ x: xs[at], y: ys[at], text: clipped(word, 24) }));
  const labels = placeLabels(points, FRAME, FONT_SIZE);
  const position = { x: "x", y: "y" };
  const dots = (labelled: boolean) => points.filter((_, at) => (labels[at] !== undefined) === labelled);
  const map = chart(undefined, {
    ...FRAME,
    marginTop: 0,
    marginBottom: 0,
    marginLeft: 0,
    marginRight: 0,
    x: { type: "identity", axis: null },
    y: { type: "identity", axis: null },
    marks: [
      Plot.frame({ strokeOpacity: 0.15 }),
      Plot.dot(dots(false), { ...position, r: 2, fill: FAINT, fillOpacity: 0.25, title: "text" }),
      Plot.dot(dots(true), { ...position, r: 2, fill: GOOD }),
      Plot.text(
        labels.filter((label): label is Point => !!label),
        { ...position, text: "text", fontSize: FONT_SIZE, monospace: true, pointerEvents: "none" },
      ),
    ],
  });
  return {
    title: "Map of words",
    body: [
      explained(
        `${rows.length} frequent words, laid out by UMAP so that those with a high cosine lie together. Long distances mean little. Point at a grey dot to see its word.`,
      ),
      map,
    ],
  };
}

/** A vector of length 1 without its zeros, since a sparse one may have a million. */
interface UnitRow {
  readonly word: string;
  readonly columns: Int32Array;
  readonly values: Float32Array;
}

function unitRow(model: WordVectors, id: number): UnitRow | undefined {
  const vector = model.vectorAt(id);
  const columns: number[] = [];
  for (let column = 0; column < vector.length; column++) if (vector[column] !== 0) columns.push(column);
  const length = Math.sqrt(columns.reduce((sum, column) => sum + vector[column] ** 2, 0));
  if (!(length > 0)) return undefined;
  const values = Float32Array.from(columns, (column) => vector[column] / length);
  return { word: model.wordAt(id), columns: Int32Array.from(columns), values };
}

function cosinesOf(rows: readonly UnitRow[], dim: number): Float32Array[] {
  const cosines = rows.map(() => new Float32Array(rows.length));
  const dense = new Float32Array(dim);
  for (const [a, row] of rows.entries()) {
    row.columns.forEach((column, at) => (dense[column] = row.values[at]));
    for (let b = a; b < rows.length; b++) {
      const { columns, values } = rows[b];
      let sum = 0;
      for (let at = 0; at < columns.length; at++) sum += dense[columns[at]] * values[at];
      cosines[a][b] = cosines[b][a] = sum;
    }
    for (const column of row.columns) dense[column] = 0;
  }
  return cosines;
}

/** UMAP needs only each word's neighbours, so it never sees the vectors. A wide `minDist` leaves room for labels. */
function project(cosines: readonly Float32Array[]): number[][] {
  const nNeighbors = Math.min(NEIGHBOURS, cosines.length - 1);
  const nearest = cosines.map((row) => topIndices(row, nNeighbors));
  const distances = nearest.map((words, word) => words.map((other) => Math.max(0, 1 - cosines[word][other])));
  const random = new Random(1);
  const umap = new UMAP({ nNeighbors, minDist: 0.9, spread: 1, nEpochs: 300, random: () => random.float() });
  umap.setPrecomputedKNN(nearest, distances);
  return umap.fit(cosines.map((_, word) => [word]));
}

/** Pixels along one axis: half by value and half by rank, or one far island would squeeze the rest into a corner. */
function stretched(values: readonly number[], length: number): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  const range = sorted[sorted.length - 1] - sorted[0] || 1;
  return values.map((value) => {
    const share = ((value - sorted[0]) / range + sorted.indexOf(value) / (sorted.length - 1)) / 2;
    return MARGIN + share * (length - 2 * MARGIN);
  });
}
