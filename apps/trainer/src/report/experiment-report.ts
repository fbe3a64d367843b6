import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Experiment } from "../experiment/experiment";
import type { Leaderboard, Row, Table } from "../experiment/leaderboard";
import { settingsText } from "../experiment/leaderboard-formats";
import { readJson, RECORD, type RunRecord } from "../experiment/run-folder";
import type { Metrics } from "../experiment/trial";
import { kinds } from "../kinds";
import { counted } from "../terminal/scores";
import { sweepChart } from "./charts/sweep";
import { scoreText } from "./families/plain";
import { type Content, markup } from "./page/html";
import type { Page, Section, Sections } from "./page/page";
import { type Column, explained, folded, panels, subheading, table, tiles, warning } from "./page/parts";
import { clipped, figure, fileName, LONGEST_NAME, named, spaced } from "./page/text";
import { learningCurves } from "./sections/curves";
import { datasheetDetails, modelDetails } from "./sections/provenance";

const MOST_DRAWN_TRIALS = 1000;

export function experimentPage({ tables }: Leaderboard, experiment: Experiment, file: string): Page {
  const withoutFolders = <Value>(value: Value) =>
    typeof value === "string" && /[\\/]/.test(value) && existsSync(resolve(experiment.folder, value))
      ? fileName(value)
      : value;
  const shown = (row: Row): Row => {
    const entries = Object.entries(row.settings).map(
      ([name, value]) =>
        [name, Array.isArray(value) ? value.map(withoutFolders) : withoutFolders(value)] as const,
    );
    return { ...row, settings: Object.fromEntries(entries) };
  };
  const boards = tables.map((board) => ({ ...board, rows: board.rows.map(shown) }));
  const rows = boards.flatMap((board) => board.rows);
  const scored = boards.filter(isLeaderboard);
  return {
    title: fileName(file),
    summary: `An experiment of ${counted(rows.length, "trial")}, over ${counted(experiment.models.length, "model")}.`,
    sections: [
      ...scored.flatMap((board, at) => boardSections(board, scored.length > 1 ? ` ${at + 1}` : "")),
      ...boards.filter((board) => !isLeaderboard(board)).flatMap((board) => boardSections(board, "")),
      ...rows.filter(({ best }) => best).map((row) => winnerSection(row, experiment.results)),
    ],
  };
}

const isLeaderboard = ({ metric, rows }: Table) => metric !== null || rows.some(({ error }) => error);

const sweptIn = (rows: readonly Row[]) => [...new Set(rows.flatMap(({ settings }) => Object.keys(settings)))];

function boardSections(board: Table, number: string): Sections {
  const { metric, goal, dev, test, rows, notes } = board;
  const scoreOf = (metrics: Metrics | null) => (metric === null ? undefined : metrics?.[metric]);
  const format = (score: number | undefined) => (score === undefined ? "" : scoreText(metric ?? "", score));
  const [winner] = rows;
  const failed = rows.filter(({ error }) => error).length;
  const columns: (Column<Row> | false)[] = [
    ["rank", ({ rank }) => rank, "number"],
    ["model", ({ model, best }) => (best ? markup`<b>${named(model)}</b>` : named(model))],
    ...sweptIn(rows).map((name): Column<Row> => [
      name,
      ({ settings }) => name in settings && named(settingText(settings[name])),
    ]),
    dev !== null && ["dev", (row) => (row.error && !row.dev ? "failed" : format(scoreOf(row.dev))), "number"],
    test !== null && [
      "test",
      (row) => (row.error && row.dev ? "failed" : format(scoreOf(row.test))),
      "number",
    ],
    ["run", ({ run }) => markup`<small>${fileName(run)}</small>`, "number"],
  ];
  const sweeps = [...new Set(rows.map(({ model }) => model))].flatMap((model): Content[] => {
    const trials = rows
      .filter((row) => row.model === model && scoreOf(row.dev) !== undefined)
      .slice(0, MOST_DRAWN_TRIALS);
    const charts = sweptIn(trials).map((option) => {
      const points = trials
        .filter(({ settings }) => option in settings)
        .map(({ settings, dev, best }) => ({
          value: typeof settings[option] === "number" ? settings[option] : settingText(settings[option]),
          score: scoreOf(dev) ?? NaN,
          best,
          title: `${settingsText(settings)}: ${format(scoreOf(dev))}`,
        }));
      return sweepChart(option, points, format);
    });
    return charts.length > 0 ? [subheading(named(model)), panels(charts)] : [];
  });
  const name = spaced(metric ?? "");
  const ranked = metric !== null && dev !== null && winner.dev !== null;
  return [
    {
      title: isLeaderboard(board) ? `Leaderboard${number}` : "Not scored",
      body: [
        ranked && [
          explained([
            `Ranked by ${name} on ${fileName(dev)}; ${goal === "max" ? "higher" : "lower"} is better. Each model's winner is in bold.`,
            test !== null &&
              ` Only winners are scored on ${fileName(test)}, which had no part in the choice.`,
          ]),
          tiles(
            ["best model", clipped(winner.model, LONGEST_NAME), `of kind ${winner.kind}`],
            [`dev ${name}`, format(scoreOf(winner.dev))],
            winner.test !== null && [`test ${name}`, format(scoreOf(winner.test))],
          ),
        ],
        // Their messages name files on this machine.
        failed > 0 &&
          warning(`${counted(failed, "trial")} failed; leaderboard.json in the results folder says why.`),
        table(rows, columns, 24),
        notes.map((note) => explained(`Note: ${note}.`)),
      ],
    },
    sweeps.length > 0 && {
      title: `Swept options${number}`,
      body: [
        explained(`Dev ${name} against each option. A dot is a trial, and the winner is ringed.`),
        sweeps,
      ],
    },
  ];
}

const settingText = (value: Row["settings"][string]) =>
  typeof value === "number" ? figure(value) : [value].flat().join("+");

function winnerSection({ model, run, settings }: Row, results: string): Section | undefined {
  const record = readJson<RunRecord>(join(results, run, RECORD));
  if (!record) return undefined;
  const { kind, backend, seconds, curve, facts } = record;
  const chosen = settingsText(settings);
  return {
    title: `Best of ${model}`,
    body: [
      explained(
        `A model of kind ${kind}${chosen && ` with ${chosen}`}, trained in ${seconds.toFixed(1)} s on the backend ${backend}.`,
      ),
      learningCurves(curve, kinds[kind].family),
      folded("Options and datasheet", [modelDetails(record, facts), datasheetDetails(record)]),
    ],
  };
}
