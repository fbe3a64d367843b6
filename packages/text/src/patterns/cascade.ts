import { DataError, type Given, option, OptionError, quote, resolveOptions } from "@woodchuck/core";
import { Pattern } from "./pattern";
import { byRank, forEachRuleLine } from "./rule-file";
import { checkTemplate } from "./template";

export interface Substitution {
  readonly pattern: string | RegExp;
  /** Takes the place of every match. It may hold `$1`, `$<name>`, `$&` and `$$`. */
  readonly replacement: string;
  /** Higher ranks go first. The default is 0. */
  readonly rank?: number;
  readonly ignoreCase?: boolean;
}

export const cascadeOptions = {
  first: option.flag(false, "apply only the highest-ranked rule that matches"),
};

function compile({ pattern: source, replacement, ignoreCase }: Substitution) {
  const pattern = new Pattern(source, { ignoreCase });
  checkTemplate(replacement, pattern);
  return { pattern, replacement };
}

/** Substitutions in order of rank, each working on what the one before left. */
export class Cascade {
  private readonly rules: ReturnType<typeof compile>[];
  private readonly first: boolean;

  constructor(rules: readonly Substitution[], options: Given<typeof cascadeOptions> = {}) {
    this.rules = byRank(rules).map(compile);
    this.first = resolveOptions(cascadeOptions, options).first;
  }

  apply(text: string): string {
    for (const { pattern, replacement } of this.rules) {
      if (!this.first) text = pattern.replaceAll(text, replacement);
      else if (pattern.find(text)) return pattern.replaceAll(text, replacement);
    }
    return text;
  }
}

// An optional rank, then s/pattern/replacement/flags with any of a few delimiters.
const RULE = /^(?:(-?\d+)\s+)?s([/|#~!%@,;])((?:\\.|(?!\2)[^\\])+)\2((?:\\.|(?!\2)[^\\])*)\2([gi]*)$/s;
const CONTROLS: Record<string, string> = { n: "\n", t: "\t", $: "$$", 0: "$&" };

/** Reads rules written as `[rank] s/pattern/replacement/[i]`, one on a line. `name` goes into messages. */
export function parseSubstitutions(source: string, name = "the rules"): Substitution[] {
  const rules: Substitution[] = [];
  forEachRuleLine(source, name, (line) => {
    const parts = RULE.exec(line);
    if (!parts) throw new OptionError(`expected [rank] s/pattern/replacement/[i], not ${quote(line)}`);
    const [, rank = "0", , pattern, escaped, flags] = parts;
    const replacement = escaped.replace(
      /\\(.)/gs,
      (_, character: string) => CONTROLS[character] ?? (/\d/.test(character) ? `$0${character}` : character),
    );
    const rule = { pattern, replacement, rank: Number(rank), ignoreCase: flags.includes("i") };
    compile(rule);
    rules.push(rule);
  });
  if (rules.length === 0) throw new DataError(`there is no rule in ${name}`);
  return rules;
}
