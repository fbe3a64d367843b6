import { DataError, quote, type Source } from "@woodchuck/core";
import type { Token } from "../tokenizers/tokenize";
import { type DetectionScores, detectionScores } from "./detection-scores";
import { Pattern } from "./pattern";

type Span = Pick<Token, "start" | "end">;

export interface PatternExample {
  readonly text: string;
  /** What should be found, as strings or as offsets; or only whether anything should be. */
  readonly matches: boolean | readonly (string | Span)[];
}

export interface PatternMistake {
  readonly type: "false positive" | "false negative";
  /** The number of the example, from 1. */
  readonly example: number;
  readonly text: string;
}

export interface PatternScores extends DetectionScores {
  readonly examples: number;
  /** The first hundred mistakes. */
  readonly mistakes: readonly PatternMistake[];
}

const MAX_MISTAKES = 100;

/** Checks that `value` is an example. `where` starts the message if it is not. */
export function checkPatternExample(value: unknown, where: string): PatternExample {
  const { text, matches } = (value ?? {}) as Record<string, unknown>;
  if (typeof text !== "string" || !(typeof matches === "boolean" || Array.isArray(matches)))
    throw new DataError(`${where}: an example needs "text", and "matches" as a list, true or false`);
  for (const match of typeof matches === "boolean" ? [] : (matches as unknown[])) {
    const { start, end } = (match ?? {}) as Span;
    if (typeof match === "string") {
      if (match === "" || !text.includes(match))
        throw new DataError(`${where}: the match ${quote(match)} is not part of the text`);
    } else if (!(
      Number.isInteger(start) &&
      Number.isInteger(end) &&
      0 <= start &&
      start < end &&
      end <= text.length
    ))
      throw new DataError(`${where}: a match must be a string, or a "start" and an "end" within the text`);
  }
  return { text, matches };
}

/** The precision and recall of a pattern, or of any function that finds spans. A match must be exact. */
export async function scorePattern(
  pattern: string | RegExp | ((text: string) => readonly Token[]),
  examples: Source<PatternExample>,
): Promise<PatternScores> {
  const find = typeof pattern === "function" ? pattern : finderOf(new Pattern(pattern));
  const mistakes: PatternMistake[] = [];
  let [example, right, found, wanted] = [0, 0, 0, 0];
  const record = (type: PatternMistake["type"], texts: string[]) => {
    for (const text of texts.slice(0, MAX_MISTAKES - mistakes.length)) mistakes.push({ type, example, text });
  };
  for await (const given of examples) {
    const checked = checkPatternExample(given, `example ${++example}`);
    const { agreed, spurious, missed } = compare(checked, find(checked.text));
    right += agreed;
    found += agreed + spurious.length;
    wanted += agreed + missed.length;
    record("false positive", spurious);
    record("false negative", missed);
  }
  if (example === 0) throw new DataError("there are no examples to score on");
  return { ...detectionScores(right, found, wanted), examples: example, mistakes };
}

const finderOf = (pattern: Pattern) => (text: string) => pattern.findAll(text);

function compare({ text, matches }: PatternExample, found: readonly Token[]) {
  if (typeof matches === "boolean") {
    const any = found.length > 0;
    return {
      agreed: Number(any && matches),
      spurious: any && !matches ? [found[0].text] : [],
      missed: matches && !any ? [text] : [],
    };
  }
  // Each find answers for one wanted match at most, so a string that is wanted twice must be found twice.
  const keyOf = (match: string | Span) =>
    typeof match === "string" ? `"${match}` : `${match.start}-${match.end}`;
  const unmet = new Map<string, number>();
  for (const key of matches.map(keyOf)) unmet.set(key, (unmet.get(key) ?? 0) + 1);
  const take = (match: string | Span) => {
    const left = unmet.get(keyOf(match)) ?? 0;
    if (left > 0) unmet.set(keyOf(match), left - 1);
    return left > 0;
  };
  const spurious = found.filter((match) => !take(match) && !take(match.text)).map((match) => match.text);
  const missed = matches
    .filter(take)
    .map((match) => (typeof match === "string" ? match : text.slice(match.start, match.end)));
  return { agreed: found.length - spurious.length, spurious, missed };
}
