import { DataError, OptionError, quote } from "@woodchuck/core";
import { Pattern } from "../patterns/pattern";
import { byRank, forEachRuleLine } from "../patterns/rule-file";
import { checkTemplate } from "../patterns/template";

export interface Rule {
  readonly rank: number;
  readonly pattern: Pattern;
  readonly replies: string[];
  /** Replies to keep for a later turn in which no rule matches. */
  readonly memories: string[];
}

export interface Reflection {
  readonly pattern: Pattern;
  readonly replacement: string;
}

export interface Script {
  greeting?: string;
  farewell?: string;
  quit?: Pattern;
  readonly reflections: Reflection[];
  /** Highest rank first. */
  readonly rules: Rule[];
  readonly fallbacks: string[];
}

/** Scripts and what the user says get the same spelling of accents and apostrophes. */
export const tidy = (text: string) => text.normalize("NFC").replaceAll("’", "'");

const KEYS = "greeting, farewell, quit, reflect, rule, reply, later or fallback";
const LINE = /^([a-z]+)(?:(?<=^rule)\s+(-?\d+))?\s*:\s*(.+)$/is;

/** A pattern in a context. It is checked alone first, so that a complaint quotes what its author wrote. */
function within(before: string, source: string, after: string): Pattern {
  return new Pattern(`${before}(?:${new Pattern(source).source})${after}`, { ignoreCase: true });
}

/** Reads a script of `key: value` lines. `name` goes into messages. */
export function parseScript(source: string, name: string): Script {
  const script: Script = { reflections: [], rules: [], fallbacks: [] };
  forEachRuleLine(source, name, (line) => {
    const [, key = "", rank = "0", value] = LINE.exec(line) ?? [];
    if (!addLine(script, key.toLowerCase(), Number(rank), value))
      throw new OptionError(`expected ${KEYS}, then a colon and text, not ${quote(line)}`);
  });
  const silent = script.rules.find(({ replies }) => replies.length === 0);
  if (silent) throw new DataError(`${name}: the rule ${quote(silent.pattern.source)} has no reply`);
  if (script.fallbacks.length === 0)
    throw new DataError(`${name}: add a "fallback:" line, with a reply for when no rule matches`);
  return { ...script, rules: byRank(script.rules) };
}

function addLine(script: Script, key: string, rank: number, value: string): boolean {
  if (key === "greeting" || key === "farewell") script[key] = value;
  else if (key === "quit") script.quit = within("^", tidy(value), "[\\p{P} ]*$");
  else if (key === "fallback") script.fallbacks.push(value);
  else if (key === "rule") {
    const pattern = new Pattern(tidy(value), { ignoreCase: true });
    script.rules.push({ rank, pattern, replies: [], memories: [] });
  } else if (key === "reply" || key === "later") {
    const rule = script.rules.at(-1);
    if (!rule) throw new OptionError(`a "${key}:" line needs a "rule:" line above it`);
    checkTemplate(value, rule.pattern);
    (key === "reply" ? rule.replies : rule.memories).push(value);
  } else if (key === "reflect") {
    const sides = value.split("->").map((side) => side.trim());
    if (sides.length !== 2 || sides.includes("")) throw new OptionError('write a reflection as "my -> your"');
    script.reflections.push({
      pattern: within("(?<!\\w)", tidy(sides[0]), "(?!\\w)"),
      replacement: sides[1],
    });
  } else return false;
  return true;
}
