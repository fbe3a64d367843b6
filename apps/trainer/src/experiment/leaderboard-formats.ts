import { csvCell } from "@woodchuck/core/node";
import { aligned, printable } from "../terminal/output";
import type { Leaderboard, Row, Table } from "./leaderboard";
import type { Metrics, Value } from "./trial";

const valueText = (value: Value) => [value].flat().join("+");

export const settingsText = (settings: Row["settings"]) =>
  Object.entries(settings)
    .map(([name, value]) => `${name}=${valueText(value)}`)
    .join(" ");

const scoreOf = (metrics: Metrics | null, metric: string | null): number | undefined =>
  metric === null ? undefined : metrics?.[metric];

export const leaderboardLines = ({ tables }: Leaderboard) =>
  tables.flatMap((table) => [...tableLines(table), ""]);

function tableLines({ metric, goal, dev, test, rows, notes }: Table): string[] {
  const figure = (metrics: Metrics | null, name = metric) =>
    scoreOf(metrics, name)?.toFixed(name === "perplexity" ? 2 : 4) ?? "";
  const columns: [string, (row: Row) => string][] = [
    ["rank", ({ rank }) => String(rank ?? "")],
    ["model", ({ model, best }) => (best ? `${model} *` : model)],
    ["dev", (row) => (row.error && !row.dev ? "failed" : figure(row.dev))],
    ["test", (row) => (row.error && row.dev ? "failed" : figure(row.test))],
    ["dev perplexity", (row) => (metric === "bitsPerByte" ? figure(row.dev, "perplexity") : "")],
    ["settings", ({ settings }) => settingsText(settings)],
    ["run", ({ run }) => run.slice(run.indexOf("/") + 1)],
  ];
  const used = columns.filter(([, cell]) => rows.some((row) => cell(row) !== ""));
  const data = [dev && `dev ${dev}`, test && `test ${test}`].filter(Boolean).join(", ");
  const title = metric ? `${metric}, ${goal === "max" ? "higher" : "lower"} is better; ${data}` : "no scores";
  return [
    printable(title),
    ...aligned([used.map(([name]) => name), ...rows.map((row) => used.map(([, cell]) => cell(row)))]),
    ...notes.map((note) => `note: ${note}`),
  ];
}

/** One row for each trial, with a column for each swept option. */
export function leaderboardCsv({ tables }: Leaderboard): string {
  const swept = [
    ...new Set(tables.flatMap(({ rows }) => rows.flatMap(({ settings }) => Object.keys(settings)))),
  ];
  const header = [
    "table",
    "rank",
    "model",
    "kind",
    "best",
    "metric",
    "dev",
    "test",
    ...swept,
    "run",
    "error",
  ];
  const lines = tables.flatMap(({ metric, rows }, table) =>
    rows.map(({ rank, model, kind, best, dev, test, settings, run, error }) => [
      ...[table + 1, rank, model, kind, best, metric, scoreOf(dev, metric), scoreOf(test, metric)],
      ...swept.map((name) => valueText(settings[name] ?? "")),
      run,
      error,
    ]),
  );
  return [header, ...lines]
    .map((cells) => `${cells.map((cell) => csvCell(String(cell ?? ""))).join(",")}\n`)
    .join("");
}
