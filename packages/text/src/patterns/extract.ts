import { OptionError, quote } from "@woodchuck/core";
import type { Token } from "../tokenizers/tokenize";
import { findEmails } from "./emails";
import { findQuantities } from "./quantities";
import { findUrls } from "./urls";

export const extractionKinds = ["price", "size", "number", "url", "email"] as const;

export type ExtractionKind = (typeof extractionKinds)[number];

export interface Extraction extends Token {
  readonly kind: ExtractionKind;
  /** For a price, size or number: the figure as it is written, such as `1,024.5` or `3 million`. */
  readonly amount?: string;
  /** For a price or size: the currency or unit as it is written. */
  readonly unit?: string;
}

/** Finds prices, sizes, numbers, URLs and e-mail addresses. Of two that overlap, the earlier or longer stays. */
export function extract(text: string, kinds: readonly ExtractionKind[] = extractionKinds): Extraction[] {
  for (const kind of [kinds].flat()) {
    if (!extractionKinds.includes(kind))
      throw new OptionError(`the kinds are ${extractionKinds.join(", ")}, not ${quote(String(kind))}`);
  }
  const wantsQuantities = kinds.includes("price") || kinds.includes("size") || kinds.includes("number");
  const found: Extraction[] = wantsQuantities ? findQuantities(text, kinds) : [];
  const quantities = found.length;
  if (kinds.includes("url")) for (const url of findUrls(text)) found.push({ kind: "url", ...url });
  if (kinds.includes("email")) for (const email of findEmails(text)) found.push({ kind: "email", ...email });
  if (found.length === quantities) return found;

  let taken = 0;
  return found
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ start, end }) => {
      if (start < taken) return false;
      taken = end;
      return true;
    });
}
