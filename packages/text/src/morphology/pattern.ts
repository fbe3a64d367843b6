import { DataError, LimitError, quote } from "@woodchuck/core";
import { type Fst, FstBuilder, IDENTITY } from "../fst/fst";
import { minimize } from "../fst/minimize";
import { closure, concatenate, literal, union } from "../fst/operations";
import { patternUnits, symbolOf, WORD_EDGE } from "./notation";

/** The most states in the automaton of a pattern or a rule. */
export const MAX_PATTERN_STATES = 20_000;
const MAX_DEPTH = 100;

/** The automaton of any one symbol but the edge of the word. */
export function anySymbol(): Fst {
  const builder = new FstBuilder();
  builder.symbol(WORD_EDGE);
  builder.addArc(0, IDENTITY, IDENTITY, builder.addState());
  builder.setFinal(1);
  return builder.build();
}

/** Compiles a regular expression by recursive descent. `defined` holds what each `$Name` stands for. */
export function compilePattern(text: string, defined: ReadonlyMap<string, Fst>): Fst {
  const units = patternUnits(text);
  let at = 0;
  const take = (unit: string) => units[at] === unit && ++at > 0;
  const small = (fst: Fst) => minimize(fst, MAX_PATTERN_STATES);
  const single = (unit: string) => literal([unit === "#" ? WORD_EDGE : symbolOf(unit)]);

  function alternatives(depth: number): Fst {
    if (depth > MAX_DEPTH) throw new LimitError(`the pattern nests over ${MAX_DEPTH} brackets`);
    const options: Fst[] = [];
    do {
      const parts: Fst[] = [];
      while (at < units.length && units[at] !== "|" && units[at] !== ")") parts.push(repeated(atom(depth)));
      options.push(concatenate(parts));
    } while (take("|"));
    return small(union(options));
  }

  function repeated(fst: Fst): Fst {
    if (take("*")) return closure(fst);
    if (take("+")) return concatenate([fst, closure(fst)]);
    return take("?") ? union([fst, literal("")]) : fst;
  }

  function atom(depth: number): Fst {
    const unit = units[at++];
    if (unit === ".") return anySymbol();
    if (unit === "(") {
      const inner = alternatives(depth + 1);
      if (!take(")")) throw new DataError('a "(" has no ")"');
      return inner;
    }
    if (unit === "[") {
      if (units[at] === "^")
        throw new DataError("a set cannot be negated; list its symbols, with a boundary ^ last");
      const members: Fst[] = [];
      while (!take("]")) {
        if (at === units.length) throw new DataError('a "[" has no "]"');
        if (units[at] === "-")
          throw new DataError("a set has no ranges; list its symbols, or write \\- for a hyphen");
        members.push(named(units[at++]));
      }
      return small(union(members));
    }
    if ("*+?]".includes(unit)) throw new DataError(`${quote(unit)} is out of place`);
    return named(unit);
  }

  function named(unit: string): Fst {
    if (!unit.startsWith("$")) return single(unit);
    const fst = defined.get(unit.slice(1));
    if (!fst) throw new DataError(`${quote(unit)} is not defined above this line`);
    return fst;
  }

  const fst = alternatives(0);
  if (at < units.length) throw new DataError('a ")" has no "("');
  return fst;
}
