import { OptionError, quote } from "../errors";
import type { Outcomes } from "../metrics/outcomes";
import type { Classifier, Example, Source } from "../models";
import { type Given, option, resolveOptions } from "../options";
import { Random } from "../random";
import type { Controls } from "../training/progress";
import { type Metric, METRICS, pairedBootstrap, type PairedTest } from "./bootstrap";
import { type ClassifierTrainer, type CrossValidation, runPlan } from "./cross-validate";
import { collect, crossValidationOptions, fixedPlan, foldedPlan } from "./plan";

export const comparisonOptions = {
  ...crossValidationOptions,
  metric: option.choice(
    "auto",
    ["auto", ...METRICS],
    "the score to rank and test by; auto is accuracy, or macroF1 with several labels an example",
  ),
};

export type ComparisonOptions = Given<typeof comparisonOptions> &
  Controls & {
    /** Examples to test on, in place of folds. */
    test?: Source<Example>;
  };

export interface Standing extends CrossValidation {
  readonly name: string;
  /** How far the best is ahead of this one. The best itself has none. */
  readonly behindBest?: PairedTest;
}

export interface Comparison {
  readonly metric: Metric;
  /** Best first. */
  readonly standings: readonly Standing[];
}

/**
 * Ranks classifiers on the same folds, or on `test`, and tests the best against each of the others.
 * If every contender is a finished model and there is no `test`, they are tested on `examples`.
 */
export async function compareClassifiers(
  examples: Source<Example>,
  contenders: Readonly<Record<string, ClassifierTrainer | Classifier>>,
  { test, onProgress, signal, ...given }: ComparisonOptions = {},
): Promise<Comparison> {
  const settings = resolveOptions(comparisonOptions, given);
  const controls = { onProgress, signal };
  const entries = Object.entries(contenders);
  const finished = entries.filter(([, contender]) => typeof contender !== "function");
  if (entries.length === 0) throw new OptionError("there are no classifiers to compare");
  if (!test && finished.length > 0 && finished.length < entries.length) {
    throw new OptionError(
      `${quote(finished[0][0])} is already trained, so it cannot be cross-validated; give \`test\` data`,
    );
  }

  const data = await collect(examples, controls);
  let plan;
  if (test) plan = fixedPlan(data, await collect(test, controls), controls);
  else if (finished.length > 0) plan = fixedPlan(undefined, data, controls);
  else plan = foldedPlan(data, settings, controls);

  const runs: { name: string; result: CrossValidation; outcomes: Outcomes }[] = [];
  const trainerControls = withoutRepeatedNotes(controls);
  for (const [name, contender] of entries) {
    const train = typeof contender === "function" ? contender : () => contender;
    runs.push({ name, ...(await runPlan(plan, train, name, trainerControls)) });
  }
  const usualMetric = runs.some(({ result }) => result.multiLabel) ? "macroF1" : "accuracy";
  const metric = settings.metric === "auto" ? usualMetric : settings.metric;
  const [best, ...others] = runs.sort((a, b) => b.result[metric] - a.result[metric]);
  const behind = others.map(({ name, result, outcomes }) => ({
    name,
    ...result,
    behindBest: pairedBootstrap([best.outcomes, outcomes], metric, plan.groups, new Random(settings.seed)),
  }));
  return { metric, standings: [{ name: best.name, ...best.result }, ...behind] };
}

/** Trainers that read the same data have much the same to say of it. */
function withoutRepeatedNotes({ onProgress, signal }: Controls): Controls {
  const said = new Set<string>();
  return {
    signal,
    onProgress(event) {
      if (event.type === "note" && said.has(event.message)) return;
      if (event.type === "note") said.add(event.message);
      onProgress?.(event);
    },
  };
}
