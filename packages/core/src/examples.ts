import { DataError, quote } from "./errors";
import type { Document, Example, Field } from "./models";

export const isField = (value: unknown): value is Field =>
  typeof value === "string" ||
  value instanceof Float32Array ||
  value instanceof Float64Array ||
  (Array.isArray(value) && value.every((item) => typeof item === "number"));

export const isDocument = (value: unknown): value is Document =>
  isField(value) ||
  (typeof value === "object" &&
    value !== null &&
    !Array.isArray(value) &&
    Object.values(value).every(isField));

/** Why a value is no document. */
function faultOf(text: unknown): string {
  const isRecord =
    typeof text === "object" && text !== null && !Array.isArray(text) && !ArrayBuffer.isView(text);
  const [name, value] =
    (isRecord &&
      Object.entries<unknown>(text as Record<string, unknown>).find(([, field]) => !isField(field))) ||
    [];
  if (name === undefined) return "needs a text: a string, a list of numbers, or an object of those";
  const remedy = typeof value === "number" ? `; write [${value}]` : "";
  return `has a field ${quote(name)} that must be a string or a list of numbers${remedy}`;
}

/** Holds an example from untyped code to its type. `position` counts from 0. */
export function checkedExample(example: unknown, position: number): Example {
  const { text, label, labels } = (example ?? {}) as Record<string, unknown>;
  if (!isDocument(text)) throw new DataError(`example ${position + 1} ${faultOf(text)}`);
  const labelled =
    labels === undefined
      ? typeof label === "string"
      : label === undefined && Array.isArray(labels) && labels.every((item) => typeof item === "string");
  if (labelled) return example as Example;
  throw new DataError(`example ${position + 1} needs a label that is a string, or else a list of labels`);
}

export const labelsOf = (example: Example): readonly string[] => example.labels ?? [example.label];
