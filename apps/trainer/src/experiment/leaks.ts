import { quote } from "@woodchuck/core";
import type { Step } from "./plan";
import { fail } from "./file/yaml-tree";
import type { Input } from "./trial";

/** Refuses held-out files that the step's model, or one that feeds it, would learn from. */
export function checkHeldOut(step: Step, tune: Input | undefined): void {
  const { model, trial, test } = step;
  const inputs = { dev: trial.score, test };
  const refuseCopy = (role: "dev" | "test", what: string, others: readonly (Input | undefined)[]) => {
    const data = model.data[role];
    if (data && others.some((other) => other?.hash === inputs[role]?.hash))
      fail(data.place, `the ${role} data is the same as ${what}, so its scores would be too good`);
  };
  refuseCopy("dev", "the training data", trial.train);
  refuseCopy("test", "the training data", trial.train);
  refuseCopy("test", "the dev data", [trial.score]);
  refuseCopy("test", "the tuning data", [tune]);

  const feeders = new Set(step.needs);
  for (const feeder of feeders) {
    for (const need of feeder.needs) feeders.add(need);
    const { name, place, data } = feeder.model;
    const what = `the training data of ${name}, which feeds ${model.name}`;
    refuseCopy("dev", what, feeder.trial.train);
    refuseCopy("test", what, feeder.trial.train);
    const common = feeder.trial.train.findIndex(({ hash }) => trial.train.some((own) => own.hash === hash));
    if (common >= 0 && trial.shares && feeder.split !== step.split)
      fail(
        place,
        `${name} feeds ${model.name}, and would learn from the examples that ${model.name} holds out of ${quote(data.train[common].written)}; give ${name} other data, or make dev and test files`,
      );
  }
}
