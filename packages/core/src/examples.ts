import { DataError } from "./errors";
import type { Example } from "./models";

/** Holds an example from untyped code to its type. `position` counts from 0. */
export function checkedExample(example: Partial<Example> | null, position: number): Example {
  if (typeof example?.text === "string" && typeof example.label === "string") return example as Example;
  throw new DataError(`example ${position + 1} must have a text and a label that are both strings`);
}
