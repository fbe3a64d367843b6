import { type Executor, TrialFailure } from "./executor";
import type { Leaderboard } from "./leaderboard";
import type { Step } from "./plan";
import { rank, type Result, tableOf, winnersOf } from "./ranking";
import { finishedOutcome } from "./run-folder";
import { type Outcome, runName, type Trial, trialId } from "./trial";

/** Told of each step as it ends. */
export type OnResult = (result: Result, trained: boolean) => void;

/** Runs each step once those that feed it are done, ranks them on dev data, and only then scores the winners on test data. */
export async function runSteps(
  steps: readonly Step[],
  executor: Executor,
  onResult: OnResult,
): Promise<Leaderboard> {
  const attempt = attempter(executor);
  const started = new Map<Step, Promise<Result>>();
  const resultOf = (step: Step): Promise<Result> => {
    const result = started.get(step) ?? run(step);
    started.set(step, result);
    return result;
  };
  const run = async (step: Step) => {
    const failed = (await Promise.all(step.needs.map(resultOf))).find(({ error }) => error);
    const { trained, metrics, error }: Attempt = failed
      ? { trained: false, error: `it needs ${failed.step.model.name}, which failed` }
      : await attempt(step.trial);
    const result = { step, dev: metrics, error };
    onResult(result, trained);
    return result;
  };

  const rankings = rank(await Promise.all(steps.map(resultOf)));
  const winners = winnersOf(rankings);
  const test = async (winner: Result) => {
    if (!winner.step.test) return;
    const { metrics, error } = await attempt({ ...winner.step.trial, score: winner.step.test });
    winner.test = metrics;
    winner.error = error && `on the test data: ${error}`;
  };
  await Promise.all([...winners.values()].map(test));
  return { tables: rankings.map((ranking) => tableOf(ranking, winners)) };
}

type Attempt = Outcome & { error?: string };

/** Sends the executor only the work that is left, and the same work only once. */
function attempter(executor: Executor): (trial: Trial) => Promise<Attempt> {
  const byId = new Map<string, Promise<Attempt>>();
  const lastOfRun = new Map<string, Promise<Attempt>>();
  const execute = async (trial: Trial, earlier?: Promise<Attempt>): Promise<Attempt> => {
    // One model that is scored on two sets of data is still trained once.
    await earlier;
    try {
      return finishedOutcome(executor.root, trial) ?? (await executor.run(trial));
    } catch (error) {
      if (!(error instanceof TrialFailure)) throw error;
      return { trained: false, error: plainOptions(error.message) };
    }
  };
  return async (trial) => {
    const [id, name] = [trialId(trial), runName(trial)];
    const same = byId.get(id);
    if (same) return { ...(await same), trained: false };
    const attempt = execute(trial, lastOfRun.get(name));
    byId.set(id, attempt);
    lastOfRun.set(name, attempt);
    return attempt;
  };
}

/** A library's message marks options with backticks. Here they are keys of a file, and not flags. */
export const plainOptions = (message: string) =>
  message.replace(/"(?:[^"\\]|\\.)*"|`(\w+)`/g, (match, name?: string) => (name ? `"${name}"` : match));
