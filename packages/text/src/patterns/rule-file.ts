import { DataError, OptionError } from "@woodchuck/core";

/** Hands over each line of a file of rules but blank lines and comments, and adds its number to any complaint. */
export function forEachRuleLine(source: string, name: string, read: (line: string) => void): void {
  for (const [index, raw] of source.split(/\r\n?|\n/).entries()) {
    const line = raw.trim();
    try {
      if (line !== "" && !line.startsWith("#")) read(line);
    } catch (error) {
      if (!(error instanceof OptionError)) throw error;
      throw new DataError(`${name}, line ${index + 1}: ${error.message}`, { cause: error });
    }
  }
}

/** Highest rank first. Rules of one rank keep their order. */
export function byRank<Rule extends { readonly rank?: number }>(rules: readonly Rule[]): Rule[] {
  if (!rules.every(({ rank = 0 }) => Number.isFinite(rank))) throw new OptionError("a rank must be a number");
  return rules.toSorted((a, b) => (b.rank ?? 0) - (a.rank ?? 0));
}
