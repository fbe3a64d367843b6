import { parseCells } from "./cell-parser";

// On a tie the earlier wins: text holds commas far more often than tabs.
export const CANDIDATES = ["\t", ";", "|", ","];

/** The commonest of some numbers, and how often it occurs. */
export function commonest(numbers: readonly number[]): { value: number; count: number } {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  const [value, count] = [...counts].reduce((best, next) => (next[1] > best[1] ? next : best), [1, 0]);
  return { value, count };
}

/** The delimiter that gives the most rows of equal width in the start of a file. */
export function findDelimiter(start: string, fallback: string): string {
  let best = { delimiter: fallback, share: 1 / 3 };
  // A space after the comma would hide the quote that follows it.
  for (const delimiter of start.includes(', "') ? CANDIDATES.toSpliced(-1, 0, ", ") : CANDIDATES) {
    for (const quoted of delimiter === "\t" ? [true, false] : [true]) {
      const { rows, badRow } = parseCells(start, delimiter, quoted);
      const widths = rows
        .slice(0, badRow)
        .filter((cells) => cells.join("").trim() !== "")
        .map((cells) => cells.length);
      const { count } = commonest(widths.filter((width) => width > 1));
      // One more than the rows, so that a delimiter that fails after a few rows loses to one that goes on.
      const share = count / (widths.length + 1);
      if (share > best.share) best = { delimiter, share };
    }
  }
  return best.delimiter;
}
