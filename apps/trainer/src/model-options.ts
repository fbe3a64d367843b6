import { existsSync } from "node:fs";
import { type OptionSchema, pickOptions, type Resolved } from "@woodchuck/core";

/** The flags that name a model file where their option takes a choice or a model, as `[option, path]`. */
export function modelFlags(schema: OptionSchema, flags: object): [string, string][] {
  return Object.entries(flags).filter((flag): flag is [string, string] => {
    const [name, value] = flag as [string, unknown];
    return (
      name in schema &&
      schema[name].family !== undefined &&
      typeof value === "string" &&
      !schema[name].choices?.includes(value) &&
      existsSync(value)
    );
  });
}

/** `pickOptions`, with the model files that the flags name opened. */
export async function optionsWithModels<Schema extends OptionSchema>(
  schema: Schema,
  flags: object,
): Promise<Resolved<Schema>> {
  const models: Record<string, unknown> = {};
  for (const [name, path] of modelFlags(schema, flags))
    models[name] = await (await import("./models")).openModel(path, {});
  return pickOptions(schema, { ...flags, ...models });
}
