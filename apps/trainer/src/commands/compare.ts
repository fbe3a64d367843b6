import {
  compareClassifiers,
  type Comparison,
  comparisonOptions,
  type Controls,
  type Example,
  OptionError,
  pickOptions,
  quote,
} from "@woodchuck/core";
import { type ColumnNames, exampleReaderOptions, readExamples } from "@woodchuck/core/node";
import type { Command } from "commander";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { columnsOf } from "../models";
import { addReportFlag, checkReportPath, type ReportFlag, writeReport } from "../report/report-file";
import { comparisonLines } from "../terminal/leaderboard";
import { printReport } from "../terminal/output";
import { withProgress } from "../terminal/progress";
import { noteUnknownLabels } from "../terminal/scores";
import { classifierKinds, type Contender, parseContender, prepare, sharedOptions } from "./contenders";

interface Flags extends OutputFlags, ReportFlag {
  test?: string;
  dev?: string;
}

export default function define(command: Command): void {
  command
    .argument("<data>", "labelled examples; with only saved models and no --test, those to test them on")
    .argument(
      "<kind...>",
      `${[...classifierKinds.keys()].join(", ")}; a kind with settings, as in logreg:order=1,l2=0.1; or a saved model`,
    )
    .option("--test <data>", "train on all of <data> and test on this, in place of folds")
    .option("--dev <data>", "held-out data for the kinds that tune on it")
    .action(async (path: string, names: string[], flags: Flags) => {
      const { report, test, dev } = flags;
      if (report !== undefined) await checkReportPath(report, [path, test ?? [], dev ?? []].flat());
      const foldsGiven = command.getOptionValueSource("folds") === "cli";
      const comparison = await withProgress(flags, async (controls) => {
        const contenders = await parseContenders(names, controls);
        checkFlags([...contenders.values()], flags, foldsGiven);
        return compare(path, contenders, flags, controls);
      });
      await printReport({ json: comparison, lines: comparisonLines(comparison) }, flags.json);
      if (!report) return;
      const { comparisonPage } = await import("../report/comparison-report");
      await writeReport(report, () => comparisonPage(comparison, names, test ?? path));
    });
  addFlags(addOutputFlags(addReportFlag(command)), comparisonOptions);
  addFlags(command, exampleReaderOptions, "Reading the data:");
  addFlags(command, sharedOptions(), "For each kind that has the option:");
  withExample(
    command,
    "woodchuck compare tickets.csv logreg",
    "woodchuck compare train.csv logreg logreg:order=1 --test test.csv",
    "woodchuck compare test.csv old.wck new.wck",
  );
}

async function parseContenders(names: string[], controls: Controls): Promise<Map<string, Contender>> {
  const contenders = new Map<string, Contender>();
  for (const name of names) {
    if (contenders.has(name)) throw new OptionError(`${quote(name)} is named twice`);
    contenders.set(name, await parseContender(name, controls));
  }
  return contenders;
}

/** Refuses flags that would do nothing. */
function checkFlags(contenders: Contender[], flags: Flags, foldsGiven: boolean): void {
  const trained = contenders.flatMap(({ kind }) => kind ?? []);
  if (foldsGiven && (flags.test !== undefined || trained.length === 0))
    throw new OptionError("`folds` is for cross-validation, and not for fixed test data");
  const unused = Object.keys(sharedOptions()).find(
    (name) => name in flags && !trained.some(({ options }) => name in options),
  );
  if (unused) throw new OptionError(`none of these classifiers takes \`${unused}\``);
  if (flags.dev !== undefined && !trained.some(({ takesDev }) => takesDev))
    throw new OptionError("none of these classifiers takes `dev`");
}

async function compare(
  path: string,
  contenders: Map<string, Contender>,
  flags: Flags,
  controls: Controls,
): Promise<Comparison> {
  // Every file is read by the columns of the saved models, or else by those of the first file.
  let [preferredColumns]: (ColumnNames | undefined)[] = [...contenders.values()].flatMap((contender) =>
    contender.kind ? [] : columnsOf(contender.model),
  );
  const read = async (file: string) => {
    const onColumns = (found: ColumnNames) => (preferredColumns = { ...found, ...preferredColumns });
    const options = { ...pickOptions(exampleReaderOptions, flags), ...controls, preferredColumns, onColumns };
    const examples: Example[] = [];
    for await (const example of readExamples(file, options)) examples.push(example);
    return examples;
  };
  const settings = pickOptions(comparisonOptions, flags);
  const examples = await read(path);
  const test = flags.test === undefined ? undefined : await read(flags.test);
  const dev = flags.dev === undefined ? undefined : await read(flags.dev);

  const modelFlags = Object.entries(flags).filter(
    ([name]) => name === "seed" || !(name in comparisonOptions),
  );
  const prepared = [...contenders].map(
    async ([name, contender]) =>
      [name, await prepare(contender, Object.fromEntries(modelFlags), dev)] as const,
  );
  const entrants = Object.fromEntries(await Promise.all(prepared));
  const comparison = await compareClassifiers(examples, entrants, { ...settings, ...controls, test });
  noteUnknownLabels(
    [...new Set(comparison.standings.flatMap(({ unknownLabels }) => unknownLabels))],
    controls,
  );
  return comparison;
}
