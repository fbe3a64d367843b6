import { relative } from "node:path";
import { option, OptionError, pickOptions } from "@woodchuck/core";
import type { Command } from "commander";
import { Interruption, SIGNALS } from "../checkpoints";
import type { Executor } from "../experiment/executor";
import type { Experiment } from "../experiment/experiment";
import { readExperiment } from "../experiment/file/read-experiment";
import { HashCache } from "../experiment/hash-cache";
import type { Leaderboard } from "../experiment/leaderboard";
import { leaderboardCsv, leaderboardLines } from "../experiment/leaderboard-formats";
import { planSteps } from "../experiment/plan";
import { BEST, checkResultsFolder, openResultsFolder, saveResults } from "../experiment/results-folder";
import { runSteps } from "../experiment/run-steps";
import { dryRunReport, trialLog, trialText } from "../experiment/terminal";
import { addFlags, addOutputFlags, type OutputFlags, withExample } from "../flags";
import { addQueueFlags, chooseVenue, type QueueFlags } from "../queue/queue-flags";
import { addReportFlag, checkReportPath, type ReportFlag, writeReport } from "../report/report-file";
import { print, printable, printReport, safeOnTerminal, write } from "../terminal/output";

const runOptions = {
  jobs: option.integer(undefined, "the most trials to run at once (default: one for each core)", {
    min: 1,
    max: 1024,
  }),
  dryRun: option.flag(false, "check the file and list its trials, but train and write nothing"),
  csv: option.flag(false, "print the leaderboard as CSV"),
  schema: option.flag(false, "print the JSON Schema of an experiment's file, for editors"),
};

export default function define(command: Command): void {
  command.argument("[experiment]", "a YAML file of models, their data and the options to try").action(run);
  addFlags(addOutputFlags(addReportFlag(command), "print the leaderboard as JSON"), runOptions);
  addQueueFlags(command);
  withExample(command, "woodchuck run experiment.yaml", "woodchuck run --schema > experiment.schema.json");
}

async function run(file: string | undefined, flags: QueueFlags & ReportFlag): Promise<void> {
  const { jobs, dryRun, csv, schema } = pickOptions(runOptions, flags);
  if (schema) {
    const { experimentSchema } = await import("../experiment/file/json-schema");
    return print([JSON.stringify(experimentSchema(), undefined, 2)]);
  }
  if (file === undefined)
    throw new OptionError("name an experiment's file, as in: woodchuck run experiment.yaml");
  if (csv && (flags.json || dryRun)) throw new OptionError("`csv` cannot go with `json` or `dryRun`");
  if (dryRun && flags.report !== undefined) throw new OptionError("`report` cannot go with `dryRun`");
  const experiment = await readExperiment(file);
  checkResultsFolder(experiment.results);
  const { root, openExecutor } = await chooseVenue(experiment.folder, { jobs, dryRun }, flags);
  const hashes = new HashCache(experiment.results);
  const steps = await planSteps(experiment, root, hashes);
  if (dryRun) return printReport(dryRunReport(root, steps), flags.json);

  await openResultsFolder(experiment.results);
  // Only now, so that the report can go into a results folder that is new.
  if (flags.report !== undefined) await checkReportPath(flags.report, [file]);
  await hashes.save();
  const executor = await openExecutor();
  const log = flags.quiet ? undefined : trialLog(root, steps.length);
  let trained = 0;
  const leaderboard = await untilStopped(executor, () =>
    runSteps(steps, executor, (result, isNew) => {
      if (isNew) trained++;
      log?.(result, isNew);
    }),
  );
  if (!leaderboard) return;
  await saveResults(experiment.results, leaderboard);
  if (csv) await write(safeOnTerminal(leaderboardCsv(leaderboard)));
  else await printLeaderboard(leaderboard, experiment, trained, flags);
  reportFailures(leaderboard);
  if (!flags.report) return;
  const { experimentPage } = await import("../report/experiment-report");
  await writeReport(flags.report, () => experimentPage(leaderboard, experiment, file));
}

/** `undefined` if a signal came first. Either way the executor is closed. */
async function untilStopped<Result>(
  executor: Executor,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  let stop!: (signal: (typeof SIGNALS)[number]) => void;
  const stopped = new Promise<Interruption>(
    (resolve) => (stop = (signal) => resolve(new Interruption(signal))),
  );
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    const result = await Promise.race([work(), stopped]);
    if (!(result instanceof Interruption)) return result;
    console.error("woodchuck: stopped; finished trials are kept, and the same command goes on from them");
    process.exitCode = result.exitStatus;
    return undefined;
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
    await executor.close();
  }
}

function printLeaderboard(
  leaderboard: Leaderboard,
  { results }: Experiment,
  trained: number,
  { json }: OutputFlags,
) {
  const rows = leaderboard.tables.flatMap((table) => table.rows);
  const failed = rows.filter(({ error }) => error).length;
  const counts = { trained, reused: Math.max(0, rows.length - trained - failed), failed };
  const folder = relative(".", results) || ".";
  const winners = rows.some(({ best }) => best) ? `; the winners (*) are in ${folder}/${BEST}` : "";
  const summary = `${trained} trained, ${counts.reused} reused, ${failed} failed${winners}`;
  const lines = [...leaderboardLines(leaderboard), printable(summary)];
  return printReport({ json: { ...leaderboard, results: folder, ...counts }, lines }, json);
}

/** One fault, such as a bad row, often fails a whole sweep, and is told once. */
function reportFailures({ tables }: Leaderboard): void {
  const failed = new Map<string, string[]>();
  for (const { model, settings, error } of tables.flatMap(({ rows }) => rows))
    if (error) failed.set(error, [...(failed.get(error) ?? []), trialText(model, settings)]);
  for (const [error, [first, ...others]] of failed) {
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    console.error(printable(`woodchuck: ${first}${more} failed: ${error}`));
    process.exitCode = 1;
  }
}
