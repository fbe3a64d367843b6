import type { LinearLearner } from "@woodchuck/classic";
import { type NamedBackend, openBackend } from "../backends/open-backend";
import { descentLearner } from "../classifier/learner";
import { scheduleFor, type Tuning } from "../classifier/schedule";
import { updateRule } from "../optimizers/rules";
import { LogisticRegression } from "./model";
import type { LogregSettings } from "./options";

/** Chosen on held-out parts of several training sets. */
const TUNING: Tuning = {
  rates: { sgd: 4, momentum: 2, adagrad: 2, "row-adagrad": 2, rmsprop: 0.05, adam: 0.05 },
  slowness: 1,
};

/** With more classes than this, a rate for each weight learns the rare ones sooner than a rate for each feature. */
const MANY_CLASSES = 32;

/** Logistic regression as a learner of linear classifiers. */
export function logregLearner(settings: LogregSettings): LinearLearner {
  return learnerOn(() => openBackend(settings), settings);
}

export function learnerOn(open: () => Promise<NamedBackend>, settings: LogregSettings): LinearLearner {
  return descentLearner(open, settings, (task) => {
    const manyClasses = !task.targets.multiLabel && task.targets.labelCount > MANY_CLASSES;
    const optimizer =
      settings.optimizer !== "auto" ? settings.optimizer : manyClasses ? "adagrad" : "row-adagrad";
    const schedule = scheduleFor({ ...settings, optimizer }, task, TUNING);
    const rule = updateRule({ ...settings, ...schedule });
    return { ...schedule, network: (ops) => new LogisticRegression(ops, task, rule) };
  });
}
