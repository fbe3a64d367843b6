import type { Document } from "@woodchuck/core";
import type { AddedValue } from "@woodchuck/core/node";
import type { Family, PredictFlags } from "../families/family";

export interface Task {
  readonly documents: readonly Document[];
  /** Whether the answers become columns of a table. */
  readonly asColumns: boolean;
}

/** Lines of output, or the values to add to each row. */
export type Answers = string[] | (readonly AddedValue[] | undefined)[];

/** A result can be far longer than its text, so lines are joined a few at a time. */
const LINES_PER_PART = 256;

export function answerer(family: Family, flags: PredictFlags): (task: Task) => Answers {
  const batch = family.batchPredictor?.(flags);
  if (batch) {
    return ({ documents, asColumns }) => {
      if (asColumns) return batch.values(documents as string[]);
      const lines = batch.lines(documents as string[]);
      return lines.length > 0 ? [`${lines.join("\n")}\n`] : [];
    };
  }
  // Only a model that was trained on several fields is given anything but a string.
  const lineOf = family.predictor?.(flags) as (document: Document) => string | undefined;
  const annotator = family.annotator?.(flags);
  return ({ documents, asColumns }) => {
    if (asColumns && annotator) return documents.map((document) => annotator.values(document));
    const parts: string[] = [];
    for (let first = 0; first < documents.length; first += LINES_PER_PART) {
      const lines = documents.slice(first, first + LINES_PER_PART).flatMap((text) => lineOf(text) ?? []);
      if (lines.length > 0) parts.push(`${lines.join("\n")}\n`);
    }
    return parts;
  };
}
