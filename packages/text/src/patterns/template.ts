import { OptionError, quote } from "@woodchuck/core";
import type { Match, Pattern } from "./pattern";

const REFERENCE = /\$(?:\$|&|(\d\d?)|<([^<>]*)>)/g;

/** Refuses a template that names a group which the pattern lacks. JavaScript would print the name instead. */
export function checkTemplate(template: string, pattern: Pattern): void {
  if (typeof template !== "string")
    throw new OptionError(`the pattern ${quote(pattern.source)} needs text to go with it`);
  const { count, names } = pattern.describeGroups();
  for (const [reference, number, name] of template.matchAll(REFERENCE)) {
    const known = number ? Number(number) >= 1 && Number(number) <= count : names.includes(name);
    if (!known && (number ?? name) !== undefined) {
      throw new OptionError(
        `the pattern ${quote(pattern.source)} has no group ${reference}; write $$ for a dollar sign`,
      );
    }
  }
}

/** Fills in `$1`, `$<name>`, `$&` and `$$`, with each piece of the match passed through `transform`. */
export function fillTemplate(template: string, match: Match, transform: (piece: string) => string): string {
  return template.replace(REFERENCE, (reference, number?: string, name?: string) => {
    if (reference === "$$") return "$";
    const piece = number ? match.captures[Number(number) - 1] : name ? match.groups[name] : match.text;
    return transform(piece ?? "");
  });
}
