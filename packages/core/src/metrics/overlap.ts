import { isField } from "../examples";
import type { Document, Field } from "../models";
import type { Outcomes } from "./outcomes";
import { type Scores, Tally } from "./scores";

export const OVERLAP_SAMPLES = 5;

/** Test examples whose document also stands in the training data. */
export interface Overlap {
  readonly count: number;
  /** The first few. */
  readonly samples: readonly Document[];
  /** The scores on the other examples, or `null` if there are none. */
  readonly without: Scores | null;
}

/** The same for documents that differ only in case, spacing, Unicode composition or the order of fields. */
export function documentKey(document: Document): string {
  if (isField(document)) return fieldKey(document);
  // A field's key has no line break, so these cannot be confused.
  return Object.keys(document)
    .sort()
    .map((name) => `${name}\n${fieldKey(document[name])}`)
    .join("\n");
}

function fieldKey(field: Field): string {
  if (typeof field !== "string") return `\t${field.join()}`;
  // Single spaces do not match, so most texts are not rebuilt.
  return field
    .toLowerCase()
    .normalize("NFC")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

/** `seen` says of each outcome whether its document stands in the training data. */
export function overlapOf(
  outcomes: Outcomes,
  seen: readonly boolean[],
  samples: readonly Document[],
): Overlap {
  const without = new Tally(outcomes, (example) => !seen[example]).scores();
  return { count: outcomes.size - without.examples, samples, without: without.examples > 0 ? without : null };
}
