import * as Plot from "@observablehq/plot";
import type { ConfusionCell } from "@woodchuck/core";
import { grouped, percent } from "../../terminal/output";
import { clusterOrder } from "../charts/cluster-order";
import { BAD, chart, GOOD, PAGE_WIDTH, textWidth } from "../charts/plot";
import type { Section } from "../page/page";
import { explained, subheading, table } from "../page/parts";
import { clipped, listed, named } from "../page/text";
import type { ClassRow } from "./class-scores";

/** More would not leave room for their names. */
const MOST_CLASSES = 80;
const LONGEST_LABEL = 32;
const NO_ANSWER = "(no answer)";

type Mistake = ConfusionCell & { readonly examples?: readonly string[] };

interface Cell {
  readonly x: number;
  readonly y: number;
  readonly count: number;
  /** Of the gold label's examples. */
  readonly share: number;
}

/** `mistakes` come commonest first. `noun` is the plural of what was classified. */
export function confusionSection(
  classes: readonly ClassRow[],
  mistakes: readonly Mistake[],
  noun: string,
): Section {
  const shown = ordered(mostConfused(classes, mistakes), mistakes);
  const some = shown.length < classes.length;
  return {
    title: "Confusions",
    body: [
      explained([
        some &&
          `The ${shown.length} of ${grouped(classes.length)} labels that are in the commonest confusions. `,
        "Blue is right and orange wrong; the deeper, the larger the share of its column. ",
        shown.length > 3 && "Labels that are taken for each other stand together.",
      ]),
      matrix(shown, mistakes),
      mistakes.length > 0 &&
        shown.length > 3 && [
          subheading("The commonest"),
          table(
            mistakes.slice(0, 50),
            [
              ["gold", ({ gold }) => named(gold)],
              ["predicted", ({ predicted }) => named(predicted ?? NO_ANSWER)],
              !!mistakes[0].examples && ["as in", ({ examples = [] }) => listed(examples), "wide"],
              [noun, ({ count }) => grouped(count), "number"],
            ],
            8,
          ),
        ],
    ],
  };
}

function mostConfused(classes: readonly ClassRow[], mistakes: readonly Mistake[]): ClassRow[] {
  const inOrder = new Set([
    ...mistakes.flatMap(({ gold, predicted }) => [gold, predicted ?? gold]),
    ...classes.map(({ label }) => label),
  ]);
  const chosen = new Set([...inOrder].slice(0, MOST_CLASSES));
  return classes.filter(({ label }) => chosen.has(label));
}

const placesOf = (classes: readonly ClassRow[]) => new Map(classes.map(({ label }, place) => [label, place]));

function ordered(classes: readonly ClassRow[], mistakes: readonly Mistake[]): ClassRow[] {
  const places = placesOf(classes);
  const ties = classes.map(() => classes.map(() => 0));
  for (const { gold, predicted, count } of mistakes) {
    const [a, b] = [places.get(gold), predicted === null ? undefined : places.get(predicted)];
    if (a !== undefined && b !== undefined) ties[b][a] = ties[a][b] += count / classes[a].support;
  }
  return clusterOrder(ties).map((place) => classes[place]);
}

function matrix(classes: readonly ClassRow[], mistakes: readonly Mistake[]) {
  const places = placesOf(classes);
  const hits = classes.map(({ label, recall, support }) => ({
    gold: label,
    predicted: label,
    count: Math.round(recall * support),
  }));
  const cells = [...hits, ...mistakes].flatMap(({ gold, predicted, count }) => {
    const [x, y] = [places.get(gold), predicted === null ? classes.length : places.get(predicted)];
    return x === undefined || y === undefined || count === 0
      ? []
      : { x, y, count, share: count / classes[x].support };
  });
  const columns = classes.map(({ label }) => clipped(label, LONGEST_LABEL));
  const rows = cells.some(({ y }) => y === classes.length) ? [...columns, NO_ANSWER] : columns;

  const isDense = classes.length > 24;
  const fontSize = classes.length > 45 ? 9 : isDense ? 11 : 12;
  const longest = Math.max(...rows.map((name) => textWidth(name, fontSize)));
  const side = Math.min(
    88,
    Math.floor((PAGE_WIDTH - longest - 40) / columns.length),
    Math.max(24, 640 / rows.length),
  );
  const upright = longest > side - 4;
  const [marginLeft, marginTop] = [longest + 30, (upright ? longest : fontSize) + 30];
  const countSize = Math.min(13, 0.7 * side);
  const fits = ({ count }: Cell) => textWidth(String(count), countSize) <= side;
  const names = { tickSize: 0, tickPadding: 5, fontSize, labelAnchor: "center" } as const;
  const lines = { strokeOpacity: 0.07 };
  return chart(undefined, {
    width: marginLeft + side * columns.length + 1,
    height: marginTop + side * rows.length + 1,
    marginLeft,
    marginTop,
    marginRight: 1,
    marginBottom: 1,
    x: { type: "band", domain: columns.keys(), padding: 0, round: false },
    y: { type: "band", domain: rows.keys(), padding: 0, round: false },
    marks: [
      Plot.axisX({
        ...names,
        anchor: "top",
        label: "gold",
        tickRotate: upright ? -90 : 0,
        text: (x: number) => columns[x],
      }),
      Plot.axisY({ ...names, label: "predicted", text: (y: number) => rows[y] }),
      isDense ? [Plot.gridX(lines), Plot.gridY(lines)] : [],
      Plot.frame({ strokeOpacity: 0.2 }),
      Plot.cell(cells, {
        x: "x",
        y: "y",
        fill: ({ x, y }: Cell) => (x === y ? GOOD : BAD),
        // Among many labels each mistake has a small share, which the root brings out.
        fillOpacity: ({ x, y, share }: Cell) =>
          isDense && x !== y ? Math.min(0.7, 0.1 + Math.sqrt(share)) : 0.08 + 0.45 * share,
        title: ({ x, y, count, share }: Cell) =>
          `${columns[x]} → ${rows[y]}: ${grouped(count)} (${percent(share)})`,
      }),
      Plot.text(cells.filter(fits), {
        x: "x",
        y: "y",
        text: ({ count }: Cell) => String(count),
        fontSize: countSize,
        pointerEvents: "none",
      }),
    ],
  });
}
