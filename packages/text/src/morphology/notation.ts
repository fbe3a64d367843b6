import { DataError, quote } from "@woodchuck/core";

/** The symbols behind `^` and `#`. No grammar can write these names, so `\^` and `\#` stay ordinary. */
export const BOUNDARY = "\n^";
export const WORD_EDGE = "\n#";

/** A character as written, an escaped one, or a `<name>`. */
const UNIT = /\\.|<[^<>\s]+>|./gsu;

/** The parts of `text` between the separators that are not escaped or within a `<name>`. */
export function splitAt(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let start = 0;
  const pattern = new RegExp(`(${separator.source})|\\\\.|<[^<>\\s]+>`, "gsu");
  for (const match of text.matchAll(pattern)) {
    if (match[1] === undefined) continue;
    parts.push(text.slice(start, match.index));
    start = match.index + match[0].length;
  }
  return [...parts, text.slice(start)];
}

export const wordsOf = (text: string) => splitAt(text, /\s+/).filter((word) => word !== "");

/** The symbol that one unit of a grammar stands for. */
export function symbolOf(unit: string): string {
  if (unit === "^") return BOUNDARY;
  if (unit === "\\" || unit === "<")
    throw new DataError(`${quote(unit)} is unfinished; put a backslash before it to mean the character`);
  if (unit.startsWith("\\")) return unit.slice(1);
  // In a pattern, where + means "once or more", the tag +N is written <+N>.
  return unit.startsWith("<+") ? unit.slice(1, -1) : unit;
}

const ENTRY_UNIT = /* @__PURE__ */ new RegExp(`\\+[\\p{L}\\p{M}\\p{N}]+|${UNIT.source}`, "gsu");

/** The symbols of one side of an entry or a change. A `+Tag` is one symbol, and a lone `0` is nothing. */
export function symbolsOf(text: string): string[] {
  return text === "0" ? [] : (text.match(ENTRY_UNIT) ?? []).map(symbolOf);
}

const PATTERN_UNIT = /* @__PURE__ */ new RegExp(`\\$[\\p{L}\\p{M}\\p{N}]+|${UNIT.source}`, "gsu");

/** The units of a pattern, in which `$Name` is one and spaces do not count. */
export const patternUnits = (text: string) =>
  (text.match(PATTERN_UNIT) ?? []).filter((unit) => unit.trim() !== "");
