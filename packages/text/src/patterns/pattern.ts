import { LimitError, messageOf, OptionError, quote } from "@woodchuck/core";
import type { Token } from "../tokenizers/tokenize";
import { withStrictEscapes, withUnicodeClasses } from "./unicode-classes";

export interface Match extends Token {
  /** What each capture group took, from `$1` on; `undefined` for a group that took no part. */
  readonly captures: readonly (string | undefined)[];
  /** The same for named groups. */
  readonly groups: Readonly<Record<string, string | undefined>>;
}

const NOT_ASCII = /[\u0080-\uffff]/;

/** A regular expression in which \w, \d and \b cover every script. */
export class Pattern {
  readonly source: string;
  private readonly ascii: RegExp;
  private unicode: RegExp | undefined;

  constructor(pattern: string | RegExp, { ignoreCase = false }: { ignoreCase?: boolean } = {}) {
    if (typeof pattern !== "string" && !(pattern instanceof RegExp))
      throw new OptionError(`a pattern must be a string or a RegExp, not ${typeof pattern}`);
    const { source, flags } = typeof pattern === "string" ? { source: pattern, flags: "" } : pattern;
    const added = `g${flags.includes("v") ? "" : "u"}${ignoreCase ? "i" : ""}`;
    this.source = source;
    try {
      this.ascii = new RegExp(
        withStrictEscapes(source),
        [...new Set(flags.replace("y", "") + added)].join(""),
      );
    } catch (error) {
      const reason = messageOf(error).split(": ").at(-1)?.toLowerCase();
      throw new OptionError(`the pattern ${quote(source)} is not valid: ${reason}`, { cause: error });
    }
  }

  /** The number of capture groups, and the names of those that have one. */
  describeGroups(): { count: number; names: string[] } {
    // An empty alternative always matches, and a match lists every group.
    const match = new RegExp(`|${this.ascii.source}`, this.ascii.flags).exec("") as RegExpExecArray;
    return { count: match.length - 1, names: Object.keys(match.groups ?? {}) };
  }

  /** The first match, which may be empty. */
  find(text: string): Match | undefined {
    const match = this.run(text, (regex) => regex.exec(text));
    return match ? toMatch(match) : undefined;
  }

  /** Every match that is not empty, from left to right. */
  findAll(text: string): Match[] {
    return this.run(text, (regex) => execAll(regex, text).map(toMatch));
  }

  /** Replaces every match, as `String.prototype.replace` does. */
  replaceAll(text: string, replacement: string): string {
    return this.run(text, (regex) => text.replace(regex, replacement));
  }

  private run<Result>(text: string, search: (regex: RegExp) => Result): Result {
    const { source, flags } = this.ascii;
    // On ASCII text the two agree, and the engine's own classes compile and run far faster.
    const regex = NOT_ASCII.test(text)
      ? (this.unicode ??= new RegExp(withUnicodeClasses(source, flags), flags))
      : this.ascii;
    regex.lastIndex = 0;
    try {
      return search(regex);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw new LimitError(`the text is too long for the pattern ${quote(this.source)}`, { cause: error });
    }
  }
}

/** The matches of a global expression that are not empty. Unlike `matchAll`, it does not copy the expression. */
export function execAll(regex: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  regex.lastIndex = 0;
  for (let match = regex.exec(text); match; match = regex.exec(text)) {
    if (match[0] !== "") matches.push(match);
    else regex.lastIndex += (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
  }
  return matches;
}

function toMatch(match: RegExpExecArray): Match {
  const { 0: text, index: start } = match;
  return { text, start, end: start + text.length, captures: match.slice(1), groups: { ...match.groups } };
}
