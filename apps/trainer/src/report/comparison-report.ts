import { existsSync } from "node:fs";
import * as Plot from "@observablehq/plot";
import type { Comparison, Metric, Standing } from "@woodchuck/core";
import { verdict } from "../terminal/leaderboard";
import { grouped, percent } from "../terminal/output";
import { chart, FAINT, GOOD, PAGE_WIDTH, textWidth } from "./charts/plot";
import { classifierHeadline, labelSections } from "./families/classifier";
import { markup } from "./page/html";
import type { Page } from "./page/page";
import { type Column, table } from "./page/parts";
import { clipped, fileName, LONGEST_NAME, named, spaced } from "./page/text";

/** `given` are the contenders as the user named them, in that order. */
export function comparisonPage(comparison: Comparison, given: readonly string[], dataPath: string): Page {
  const { metric } = comparison;
  const names = given.map(withoutFolders);
  const standings = comparison.standings.map((standing) => {
    const at = given.indexOf(standing.name);
    const isShared = names.filter((name) => name === names[at]).length > 1;
    return { ...standing, name: isShared ? `${names[at]} (${at + 1})` : names[at] };
  });
  const [best, ...others] = standings;
  const setting = best.folds.length > 1 ? `${best.folds.length}-fold cross-validation on` : "Tested on";
  const score = (name: Metric): Column<Standing> => [
    spaced(name),
    (standing) => percent(standing[name]),
    "number",
  ];
  const ranking = table(standings, [
    ["model", ({ name }) => named(name)],
    score("accuracy"),
    score("macroF1"),
    best.multiLabel && score("microF1"),
    ["log loss", ({ logLoss }) => logLoss?.toFixed(3), "number"],
    standings.some(({ coverage }) => coverage < 1) && [
      "answered",
      ({ coverage }) => percent(coverage),
      "number",
    ],
    ["training", ({ seconds }) => `${seconds.toFixed(1)} s`, "number"],
  ]);
  return {
    title: others.length > 0 ? `${standings.length} classifiers compared` : best.name,
    summary: `${setting} ${fileName(dataPath)}, ${grouped(best.examples)} examples.`,
    sections: [
      {
        title: "Leaderboard",
        body: [
          spread(standings, metric),
          ranking,
          markup`<ul>${others.map((other) => markup`<li>${verdict(best, other, metric)}.</li>`)}</ul>`,
        ],
      },
      { title: `Scores of ${clipped(best.name, LONGEST_NAME)}`, body: classifierHeadline(best) },
      ...labelSections(best),
    ],
  };
}

/** A contender is a saved model's path, or a kind whose settings may name files. */
const withoutFolders = (name: string) =>
  existsSync(name)
    ? fileName(name)
    : name.replace(/(?<==)[^,]+/g, (value) => (existsSync(value) ? fileName(value) : value));

function spread(standings: readonly Standing[], metric: Metric) {
  const names = standings.map(({ name }) => clipped(name, 40));
  const folded = standings[0].folds.length > 1;
  const folds = standings.flatMap(({ folds }, y) => folds.map((scores) => ({ y, x: scores[metric] })));
  const totals = standings.map((standing, y) => {
    const [x1, x2] = standing.accuracyInterval;
    return { y, x: standing[metric], x1, x2 };
  });
  const hasInterval = metric === "accuracy";
  return chart(
    [spaced(metric), hasInterval && ", with its 95% interval", folded && "; rings are single folds"],
    {
      width: PAGE_WIDTH,
      height: 40 + 32 * standings.length,
      marginTop: 8,
      marginBottom: 32,
      marginLeft: 16 + Math.max(...names.map((name) => textWidth(name, 12))),
      x: { label: null, grid: true, nice: true, inset: 12, tickFormat: percent },
      y: {
        type: "point",
        domain: names.keys(),
        label: null,
        tickSize: 0,
        tickFormat: (y: number) => names[y],
      },
      marks: [
        Plot.ruleY(hasInterval ? totals : [], { y: "y", x1: "x1", x2: "x2", stroke: GOOD, strokeWidth: 2 }),
        Plot.dot(folded ? folds : [], { x: "x", y: "y", stroke: FAINT, r: 4 }),
        Plot.dot(totals, { x: "x", y: "y", fill: GOOD, r: 6 }),
      ],
    },
  );
}
