import { labelFinder, type Option, OptionError, quote, quoteList } from "@woodchuck/core";
import * as v from "valibot";
import type { Targets } from "./learner";
import { exampleCount, labelSizes } from "./targets";

/** `balanced`, weights by label, or those as text: `spam=3,ham=1`. */
export type ClassWeights = string | Readonly<Record<string, number>> | undefined;

const isWeight = (weight: unknown) => typeof weight === "number" && weight >= 1e-6 && weight <= 1e6;

function entriesOf(given: unknown): [string, unknown][] {
  if (typeof given !== "string") return typeof given === "object" && given ? Object.entries(given) : [];
  // A label may hold commas, so the list is cut only after a number.
  return given.split(/(?<==\s*[\d.e-]+\s*),/).map((entry) => {
    const cut = entry.lastIndexOf("=");
    return [entry.slice(0, cut).trim(), cut > 0 && Number(entry.slice(cut + 1))];
  });
}

export const classWeightsOption: Option<ClassWeights> = {
  type: "text",
  description: 'how much each label\'s examples count: "balanced", or a list such as spam=3,ham=1',
  fallback: undefined,
  schema: v.custom(
    (given) =>
      given === "balanced" ||
      (entriesOf(given).length > 0 && entriesOf(given).every(([, weight]) => isWeight(weight))),
    '"balanced", or positive weights such as spam=3,ham=1',
  ),
};

/** The weight of each label. Balanced weights give every label, or both sides of each, the same total. */
export function labelWeightsFor(
  given: ClassWeights,
  labels: readonly string[],
  targets: Targets,
): Float32Array {
  if (given === "balanced") {
    const all = exampleCount(targets);
    return Float32Array.from(labelSizes(targets), (size) =>
      size === 0 ? 1 : targets.multiLabel ? Math.max(1, all - size) / size : all / (labels.length * size),
    );
  }
  const weights = new Float32Array(labels.length).fill(1);
  const find = labelFinder(labels);
  for (const [label, weight] of entriesOf(given)) {
    if (find(label) < 0)
      throw new OptionError(
        `\`classWeights\` names ${quote(label)}, and the labels are ${quoteList(labels)}`,
      );
    weights[find(label)] = Number(weight);
  }
  return weights;
}
