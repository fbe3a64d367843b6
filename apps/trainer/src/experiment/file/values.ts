import { type Option, option, quote } from "@woodchuck/core";
import * as v from "valibot";
import type { Axis } from "../sweep";
import type { Value } from "../trial";
import { MAX_TRIALS, RANGE_KEYS } from "./keys";
import { choicesFor, describe, fail, fieldsOf, textOf, type Tree } from "./yaml-tree";

// A leading zero is refused, as it is most often the end of a number such as 1,000 in a list.
const NUMBER = /^[-+]?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

export function flagOf(tree: Tree): boolean | undefined {
  if (tree.type !== "text") return undefined;
  return /^(true|yes|on)$/i.test(tree.text) || (/^(false|no|off)$/i.test(tree.text) ? false : undefined);
}

/** Reads a value as the type that its option declares, so `no` is a choice of one option and false for another. */
export function valueOf(tree: Tree, name: string, declared: Option<unknown>): Value {
  const { type, choices, schema } = declared;
  if (type === "names" && tree.type === "list") return tree.items.map((item) => textOf(item, name));
  if (tree.type === "list") fail(tree, `${name} takes one value; a list of values to try goes under sweep`);
  const text = textOf(tree, name);
  const isNumber = (type === "integer" || type === "number") && NUMBER.test(text);
  const value = isNumber ? Number(text) : type === "flag" ? (flagOf(tree) ?? text) : text;
  if (choices && !choices.includes(text))
    fail(tree, `${name} cannot be ${quote(text)}; ${choicesFor(text, choices)}`);
  const [issue] = v.safeParse(schema, value).issues ?? [];
  return issue ? fail(tree, `${name} must be ${issue.message}, not ${describe(tree)}`) : value;
}

export const countOf = (tree: Tree, name: string, min: number, max = MAX_TRIALS) =>
  valueOf(tree, name, option.integer(undefined, name, { min, max })) as number;

/** Reads `{ from, to, steps, log }`. Only a random sweep can do without a list of values. */
export function rangeOf(
  tree: Tree,
  name: string,
  declared: Option<unknown>,
  isRandom: boolean,
): Axis<number> {
  const whole = declared.type === "integer";
  if (!whole && declared.type !== "number")
    fail(tree, `${name} is no number, so it needs a list, as in [a, b]`);
  const fields = fieldsOf(tree, "a range", Object.keys(RANGE_KEYS));
  const [from, to] = ["from", "to"].map(
    (end) =>
      valueOf(
        fields.get(end)?.value ?? fail(tree, `the range of ${name} needs "${end}"`),
        name,
        declared,
      ) as number,
  );
  const [stepsTree, logTree] = [fields.get("steps")?.value, fields.get("log")?.value];
  const log = logTree !== undefined && (valueOf(logTree, "log", option.flag(false, "log")) as boolean);
  if (from >= to) fail(tree, `the range of ${name} must rise, and ${from} is not below ${to}`);
  if (log && from <= 0) fail(tree, `a logarithmic range must start above 0`);

  const between = (low: number, high: number, share: number) =>
    log ? low * (high / low) ** share : low + (high - low) * share;
  // Few digits are easier to read, and the same on every machine.
  const tidy = (value: number, digits: number) =>
    Math.min(to, Math.max(from, Number(value.toPrecision(digits))));
  const digits = 4 + Math.max(0, Math.ceil(Math.log10(Math.abs(to) / (to - from))));
  if (isRandom && !stepsTree)
    return {
      draw: (share) =>
        whole ? Math.floor(between(from, to + 1, share)) : tidy(between(from, to, share), digits),
    };
  if (!stepsTree && (!whole || log || to - from >= MAX_TRIALS))
    fail(
      tree,
      `the range of ${name} needs "steps", the number of values to take, or the model needs "random"`,
    );
  const steps = stepsTree ? countOf(stepsTree, "steps", 2) : to - from + 1;
  const values = Array.from({ length: steps }, (_, step) => between(from, to, step / (steps - 1)));
  return {
    values: [...new Set(values.map((value) => (whole ? Math.round(value) : tidy(value, digits + 2))))],
  };
}

/** The values of a sweep's list. */
export function alternativesOf(tree: Tree, name: string): readonly Tree[] {
  if (tree.type !== "list" || tree.items.length === 0)
    fail(
      tree,
      `a sweep of ${name} needs a list of values, as in [a, b], or a range, as in { from: 1, to: 3 }`,
    );
  return tree.items;
}
