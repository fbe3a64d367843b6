import { join } from "node:path";
import { aligned, printable, type Report } from "../terminal/output";
import { settingsText } from "./leaderboard-formats";
import type { Row } from "./leaderboard";
import type { Step } from "./plan";
import { finishedOutcome, isTrained, readJson, RECORD, runFolder, type RunRecord } from "./run-folder";
import { type OnResult, plainOptions } from "./run-steps";
import { runName } from "./trial";

export const trialText = (model: string, settings: Row["settings"]) =>
  `${model} ${settingsText(settings)}`.trim();

/** A line on standard error for each trial that was trained or failed, and each model's notes once. */
export function trialLog(root: string, total: number): OnResult {
  let done = 0;
  const errors = new Set<string>();
  const noted = new Set<string>();
  return ({ step: { model, settings, trial }, error }, trained) => {
    done++;
    if (!trained && !error) return;
    const record = trained ? readJson<RunRecord>(join(runFolder(root, trial), RECORD)) : undefined;
    if (record && !noted.has(model.name)) {
      noted.add(model.name);
      for (const note of record.notes) console.error(printable(`${model.name}: ${plainOptions(note)}`));
    }
    const isNews = error !== undefined && !errors.has(error) && done < total;
    if (error) errors.add(error);
    const ending = error
      ? `failed${isNews ? `: ${error}` : ""}`
      : `trained${record ? ` in ${record.seconds.toFixed(1)} s` : ""}`;
    console.error(printable(`[${done}/${total}] ${trialText(model.name, settings)}: ${ending}`));
  };
}

/** What a run would do with each trial. */
export function dryRunReport(root: string, steps: readonly Step[]): Report {
  const coming = new Set<string>();
  const trials = steps.map(({ model, settings, trial }) => {
    const run = runName(trial);
    const needsTraining = !isTrained(runFolder(root, trial)) && !coming.has(run);
    coming.add(run);
    const action = needsTraining ? "train" : !trial.score || finishedOutcome(root, trial) ? "reuse" : "score";
    return { action, model: model.name, kind: model.kind, settings, run };
  });
  const count = trials.filter(({ action }) => action === "train").length;
  return {
    json: { trials },
    lines: [
      ...aligned(trials.map(({ action, model, settings, run }) => [action, trialText(model, settings), run])),
      `${count} of ${trials.length} trials would be trained`,
    ],
  };
}
