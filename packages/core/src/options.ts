import * as v from "valibot";
import { OptionError } from "./errors";
import type { Model } from "./models";

/** What an option holds that is no plain value. The command line reads the others from files, and lacks `code`. */
type ValueType = "lexicon" | "words" | "lines" | "models" | "code";

/** One option: how it is checked, and what help and documentation say of it. */
export interface Option<Value, Given = Value> {
  readonly type: "integer" | "number" | "flag" | "choice" | "text" | "names" | ValueType;
  readonly description: string;
  readonly fallback: Value;
  readonly choices?: readonly string[];
  /** The family of model that the option takes besides its choices. */
  readonly family?: string;
  readonly schema: v.GenericSchema<Given>;
}

export type OptionSchema = Readonly<Record<string, Option<unknown>>>;

/** Options with their defaults filled in. */
export type Resolved<Schema extends OptionSchema> = { [Name in keyof Schema]: Schema[Name]["fallback"] };

/** Options as a caller writes them. */
export type Given<Schema extends OptionSchema> = Partial<Resolved<Schema>>;

interface Range {
  min?: number;
  max?: number;
}

/** An option whose fallback is `undefined` is worked out from the data. */
type Widen<Fallback, Type> = Fallback extends undefined ? Type | undefined : Type;

function numeric(type: "integer" | "number") {
  return <Fallback extends number | undefined>(
    fallback: Fallback,
    description: string,
    { min = 0, max = 2 ** 31 - 1 }: Range = {},
  ): Option<Widen<Fallback, number>, number> => {
    const rule = `${type === "integer" ? "a whole number" : "a number"} from ${min} to ${max}`;
    const fits = (value: number) =>
      value >= min && value <= max && (type === "number" || Number.isInteger(value));
    const schema = v.pipe(v.number(rule), v.check(fits, rule));
    return { type, description, schema, fallback: fallback as Widen<Fallback, number> };
  };
}

/** Declares options. Types, validation, flags and help all derive from the declaration. */
export const option = {
  integer: numeric("integer"),
  number: numeric("number"),
  flag(fallback: boolean, description: string): Option<boolean> {
    return { type: "flag", description, fallback, schema: v.boolean("true or false") };
  },
  choice<const Choice extends string>(
    fallback: NoInfer<Choice>,
    choices: readonly Choice[],
    description: string,
  ): Option<Choice> {
    const schema = v.picklist(choices, `one of ${choices.join(", ")}`);
    return { type: "choice", description, fallback, choices, schema };
  },
  /** Lets a choice also be a model of one family, which the command line opens from its path. */
  orModel<Choice extends string, Taken extends { readonly family: string }>(
    choice: Option<Choice>,
    family: Taken["family"],
  ): Option<Choice | Taken> {
    const takes = (value: unknown) =>
      v.is(choice.schema, value) || (value as Partial<Taken> | null)?.family === family;
    return {
      ...choice,
      family,
      schema: v.custom(takes, `one of ${choice.choices?.join(", ")}, or a ${family} model`),
    };
  },
  /** One name or several. Its flag can be repeated. */
  names(description: string): Option<string | readonly string[] | undefined, string | string[]> {
    const schema = v.union([v.string(), v.array(v.string())], "a name or a list of names");
    return { type: "names", description, fallback: undefined, schema };
  },
  text(description: string): Option<string | undefined, string> {
    return { type: "text", description, fallback: undefined, schema: v.string("text") };
  },
  /** An object that `fits` checks. `rule` ends the sentence "it must be". */
  value<Value>(
    type: ValueType,
    description: string,
    rule: string,
    fits: (value: unknown) => boolean,
  ): Option<Value | undefined, Value> {
    return { type, description, fallback: undefined, schema: v.custom<Value>(fits, rule) };
  },
};

/** Checks `given` against `schema` and fills in the defaults. */
export function resolveOptions<Schema extends OptionSchema>(schema: Schema, given: object): Resolved<Schema> {
  const resolved: Record<string, unknown> = {};
  for (const [name, { fallback }] of Object.entries(schema)) resolved[name] = fallback;
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(schema, name)) {
      throw new OptionError(
        `there is no option "${name}"; the options are ${Object.keys(schema).join(", ")}`,
      );
    }
    if (value === undefined) continue;
    const [issue] = v.safeParse(schema[name].schema, value).issues ?? [];
    const kind = (value as Partial<Model> | null)?.provenance?.kind;
    if (issue)
      throw new OptionError(
        `\`${name}\` must be ${issue.message}, not ${kind ? `a model of kind ${kind}` : issue.received}`,
      );
    resolved[name] = value;
  }
  return resolved as Resolved<Schema>;
}

/** The part of `options` that `schema` declares. */
export function pickOptions<Schema extends OptionSchema>(schema: Schema, options: object): Resolved<Schema> {
  const declared = Object.entries(options).filter(([name]) => Object.hasOwn(schema, name));
  return resolveOptions(schema, Object.fromEntries(declared));
}

/** Refuses values other than the defaults, for options that would be ignored without `needed`. */
export function refuseOptions(schema: OptionSchema, values: object, needed: string): void {
  for (const [name, value] of Object.entries(values))
    if (value !== schema[name].fallback) throw new OptionError(`\`${name}\` goes only with ${needed}`);
}
