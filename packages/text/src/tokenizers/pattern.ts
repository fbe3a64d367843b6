import { LimitError, messageOf, OptionError, quote } from "@woodchuck/core";
import { withStrictEscapes, withUnicodeClasses } from "../patterns/unicode-classes";
import { stringScanner } from "./offsets";
import type { Scanner } from "./scanner";

function compile(pattern: string | RegExp): RegExp {
  const { source, flags } = typeof pattern === "string" ? { source: pattern, flags: "" } : pattern;
  const kept = flags.replace(/[dguy]/g, "");
  try {
    return new RegExp(
      withUnicodeClasses(withStrictEscapes(source), kept),
      kept.includes("v") ? `${kept}g` : `${kept}gu`,
    );
  } catch (error) {
    const reason = messageOf(error).split(": ").at(-1);
    throw new OptionError(`\`pattern\` ${quote(source)} is not a regular expression: ${reason}`);
  }
}

/** Each match of `pattern` that is not empty is a token. */
export function patternScanner(pattern: string | RegExp): Scanner {
  const expression = compile(pattern);
  return stringScanner((text, spans) => {
    expression.lastIndex = 0;
    for (let match; (match = nextMatch(expression, text));) {
      const { lastIndex } = expression;
      if (lastIndex === match.index) {
        expression.lastIndex += (text.codePointAt(lastIndex) ?? 0) > 0xffff ? 2 : 1;
        continue;
      }
      spans.push(match.index);
      spans.push(lastIndex);
    }
  });
}

function nextMatch(expression: RegExp, text: string): RegExpExecArray | null {
  try {
    return expression.exec(text);
  } catch (cause) {
    throw new LimitError("a match of `pattern` is too long for the regular expression engine", { cause });
  }
}
