import type { Option, OptionSchema } from "@woodchuck/core";
import type { Kind } from "../kinds";

/** Options of the type `text` whose text is a path. */
const PATH_OPTIONS = new Set(["misspellings"]);

/** The options that an experiment can set. Where temporary files go is up to the machine that runs a trial. */
export const trialOptions = ({ input, options }: Kind): OptionSchema =>
  Object.fromEntries(
    Object.entries({ ...options, ...input.options }).filter(
      ([name, { type }]) => type !== "code" && name !== "tempFolder",
    ),
  );

export const takesFile = (name: string, { type, family }: Option<unknown>) =>
  family !== undefined || ["lexicon", "words", "models"].includes(type) || PATH_OPTIONS.has(name);

export const takesFiles = ({ type }: Option<unknown>) => type === "lexicon" || type === "models";

/** Whether this value of the option names a file or a model, rather than one of its choices. */
export const namesFile = (name: string, declared: Option<unknown>, value: unknown) =>
  takesFile(name, declared) && !declared.choices?.includes(value as string);

/** The families of model that the option takes. */
export function familiesOf({ type, family }: Option<unknown>): string[] {
  if (family) return [family];
  return type === "models" ? ["classifier", "vectors"] : type === "words" ? ["language-model"] : [];
}
