/** Finds a label's position in `labels`, or −1. Letter case is ignored where no label matches exactly. */
export function labelFinder(labels: readonly string[]): (label: string) => number {
  const exact = new Map(labels.map((label, id) => [label, id]));
  const caseless = new Map(labels.map((label, id) => [label.toLowerCase(), id]));
  return (label) => exact.get(label) ?? caseless.get(label.toLowerCase()) ?? -1;
}
