import { LimitError, messageOf, OptionError, quote } from "@woodchuck/core";
import { stringScanner } from "./offsets";
import type { Scanner } from "./scanner";

// Letters, marks, digits and the underscore. One property, so that `\W` can stand in a class too.
const WORD = String.raw`\p{ID_Continue}`;
const IN_CLASS: Readonly<Record<string, string>> = {
  "\\d": String.raw`\p{Nd}`,
  "\\D": String.raw`\P{Nd}`,
  "\\w": WORD,
  "\\W": String.raw`\P{ID_Continue}`,
};
const OUTSIDE_CLASS: Readonly<Record<string, string>> = {
  ...IN_CLASS,
  "\\b": `(?:(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD}))`,
  "\\B": `(?:(?<=${WORD})(?=${WORD})|(?<!${WORD})(?!${WORD}))`,
};

/** JavaScript's `\w`, `\d` and `\b` know only ASCII. This makes them know every script. */
function withUnicodeWords(source: string): string {
  return source.replace(
    /\\.|\[(?:\\.|[^\]\\])*\]/gs,
    (part) => OUTSIDE_CLASS[part] ?? part.replace(/\\./gs, (escape) => IN_CLASS[escape] ?? escape),
  );
}

function compile(pattern: string | RegExp): RegExp {
  const { source, flags } = typeof pattern === "string" ? { source: pattern, flags: "" } : pattern;
  const kept = flags.replace(/[dguy]/g, "");
  try {
    return new RegExp(withUnicodeWords(source), kept.includes("v") ? `${kept}g` : `${kept}gu`);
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
