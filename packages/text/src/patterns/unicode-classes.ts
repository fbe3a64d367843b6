// JavaScript's \w, \d and \b know only ASCII, even with the u flag. These are their Unicode meanings.
const WORD = String.raw`\p{L}\p{M}\p{N}\p{Pc}`;
const OUTSIDE_CLASS: Record<string, string> = {
  "\\w": `[${WORD}]`,
  "\\W": `[^${WORD}]`,
  "\\d": "\\p{Nd}",
  "\\D": "\\P{Nd}",
  "\\b": `(?:(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}]))`,
  "\\B": `(?:(?<=[${WORD}])(?=[${WORD}])|(?<![${WORD}])(?![${WORD}]))`,
};
const INSIDE_CLASS: Record<string, string> = { "\\w": WORD, "\\d": "\\p{Nd}", "\\D": "\\P{Nd}", "\\W": "" };

const ESCAPE = /\\./gsu;
const ESCAPE_OR_CLASS = /\\.|\[(\^?)((?:\\.|[^\\\]])*)\]/gsu;

/** Rewrites a valid pattern so that \w, \d, \b and their opposites cover every script. */
export function withUnicodeClasses(source: string, flags: string): string {
  // With the v flag classes nest, so the same replacement serves inside and outside them.
  if (flags.includes("v")) return source.replace(ESCAPE, (escape) => OUTSIDE_CLASS[escape] ?? escape);
  return source.replace(ESCAPE_OR_CLASS, (piece, negation: string, members?: string) =>
    members === undefined ? (OUTSIDE_CLASS[piece] ?? piece) : rewriteClass(negation, members),
  );
}

function rewriteClass(negation: string, members: string): string {
  const rewritten = members.replace(ESCAPE, (escape) => INSIDE_CLASS[escape] ?? escape).replace(/^\^/, "\\^");
  if (!members.match(ESCAPE)?.includes("\\W")) return `[${negation}${rewritten}]`;
  // A class cannot hold a negated class, so \W moves out of it. The branches share no character.
  const otherWordCharacter = `(?![${rewritten}])[${WORD}]`;
  return negation ? `(?:${otherWordCharacter})` : `(?:(?!${otherWordCharacter})[^])`;
}

/** Spells out escapes such as \- and \@, which other tools accept and the u flag refuses. */
export function withStrictEscapes(source: string): string {
  return source.replace(ESCAPE, (escape) =>
    /[ !"#%&',:;<=>@_`~-]/.test(escape[1]) ? `\\x${escape.charCodeAt(1).toString(16)}` : escape,
  );
}
