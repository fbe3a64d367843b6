import { ModelFileError, quote } from "@woodchuck/core";
import * as v from "valibot";

/** A stage of the pipeline: a normalizer, pre-tokenizer, post-processor or decoder. */
export type Stage = { type: string } & Record<string, unknown>;

export const stageSchema = () => v.looseObject({ type: v.string() });

export const unsupported = (feature: string, name?: string) =>
  new ModelFileError(
    `the tokenizer uses ${feature}${name === undefined ? "" : ` ${quote(name)}`}, which Woodchuck does not implement`,
  );

/** Checks the part of the file that is named `where`. */
export function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  where: string,
): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, value);
  if (success) return output;
  const path = [where, v.getDotPath(issues[0])].filter(Boolean).join(".");
  throw new ModelFileError(
    path === ""
      ? "this is not a tokenizer.json file"
      : `the tokenizer's ${quote(path)} is missing or not valid`,
  );
}

/** The stages in `stage`, with each `Sequence` replaced by the members that it lists under `key`. */
export function stagesOf(stage: unknown, where: string, key: string): Stage[] {
  const stages: Stage[] = [];
  const waiting = stage === null || stage === undefined ? [] : [stage];
  while (waiting.length > 0) {
    const next = checked(stageSchema(), waiting.pop(), where);
    if (next.type !== "Sequence") stages.push(next);
    else
      for (const member of checked(v.array(stageSchema()), next[key], where).toReversed())
        waiting.push(member);
  }
  return stages;
}
