/** A label without stray spaces, in one Unicode form. */
export const tidyLabel = (label: string) =>
  label
    .normalize("NFC")
    .replace(/\u200b/g, "")
    .replace(/\s+/g, " ")
    .trim();

/** What labels share if they differ only by case or stray spaces. */
export const labelKey = (label: string) => tidyLabel(label).toLowerCase();

/** Finds a label's position in `labels`, or −1. Case and stray spaces are ignored where no label matches exactly. */
export function labelFinder(labels: readonly string[]): (label: string) => number {
  const exact = new Map(labels.map((label, id) => [label, id]));
  const loose = new Map(labels.map((label, id) => [labelKey(label), id]));
  return (label) => exact.get(label) ?? loose.get(labelKey(label)) ?? -1;
}
