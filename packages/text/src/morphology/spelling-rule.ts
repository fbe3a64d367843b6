import { LimitError } from "@woodchuck/core";
import { shareAlphabet } from "../fst/alphabet";
import { Frontier, type Fst, FstBuilder, IDENTITY, RESERVED_SYMBOLS, seekArc } from "../fst/fst";
import { minimize } from "../fst/minimize";
import { closure, concatenate, literal, union } from "../fst/operations";
import { WORD_EDGE } from "./notation";
import { anySymbol, MAX_PATTERN_STATES } from "./pattern";

export interface Change {
  readonly from: readonly string[];
  readonly to: readonly string[];
}

/** from → to / left _ right. Both contexts are matched against the rule's input. */
export interface SpellingRule {
  readonly changes: readonly Change[];
  readonly left: Fst;
  readonly right: Fst;
}

/**
 * A transducer cannot look ahead, so it guesses whether a change applies here, and carries the guess
 * until the input settles it. `state` is in the automaton of that change's `from` and right context.
 */
interface Guess {
  readonly change: number;
  readonly state: number;
  readonly applies: boolean;
}

interface Situation {
  /** The state in the automaton of all strings that end in the left context. */
  readonly left: number;
  readonly guesses: readonly Guess[];
  /** Whether something was just inserted here, which must not happen twice. */
  readonly inserted: boolean;
}

const NO_STATE = -1;

function follow(dfa: Fst, state: number, symbol: number): number {
  const arc = seekArc(dfa, state, symbol);
  return arc < dfa.firstArc[state + 1] && dfa.inputs[arc] === symbol ? dfa.targets[arc] : NO_STATE;
}

/** Compiles a rule that must apply wherever it can: from left to right, the longest change first. */
export function compileRule(rule: SpellingRule): Fst {
  const changes = rule.changes.toSorted((a, b) => b.from.length - a.from.length);
  const anything = closure(union([anySymbol(), literal([WORD_EDGE])]));
  const [written, behind, ...ahead] = shareAlphabet([
    literal(changes.flatMap(({ to }) => to)),
    minimize(concatenate([anything, rule.left]), MAX_PATTERN_STATES),
    ...changes.map(({ from }) => minimize(concatenate([literal(from), rule.right]), MAX_PATTERN_STATES)),
  ]);
  const builder = new FstBuilder(written.symbols);
  const edge = builder.symbol(WORD_EDGE);
  const idsOf = (names: readonly string[]) => names.map((name) => builder.symbol(name));
  const alphabet = [IDENTITY, ...idsOf(written.symbols.slice(RESERVED_SYMBOLS.length))];

  /** The situation after reading `symbols`, unless they prove a guess wrong. */
  function read({ left, guesses }: Situation, symbols: readonly number[]): Situation | undefined {
    const open: Guess[] = [];
    for (const { change, state: start, applies } of guesses) {
      const dfa = ahead[change];
      let state = start;
      for (let at = 0; at < symbols.length && state !== NO_STATE && !dfa.isFinal[state]; at++)
        state = follow(dfa, state, symbols[at]);
      if (state !== NO_STATE && !dfa.isFinal[state]) open.push({ change, state, applies });
      else if (applies !== (state !== NO_STATE)) return undefined;
    }
    for (const symbol of symbols) if (left !== NO_STATE) left = follow(behind, left, symbol);
    return { left, guesses: open, inserted: symbols.length === 0 };
  }

  // Paths add states of their own, so situations are numbered apart from states.
  const frontier = new Frontier<Situation>(builder);
  const states: number[] = [];
  function stateOf(situation: Situation): number {
    const guesses = new Map(situation.guesses.map((guess) => [Object.values(guess).join(), guess]));
    const key = [situation.left, situation.inserted, ...[...guesses.keys()].sort()].join(" ");
    const state = frontier.stateOf(key, { ...situation, guesses: [...guesses.values()] });
    if (frontier.found.length > states.length) states.push(state);
    if (states.length > MAX_PATTERN_STATES)
      throw new LimitError(`the rule needs over ${MAX_PATTERN_STATES} states`);
    return state;
  }
  stateOf({ left: follow(behind, 0, edge), guesses: [], inserted: false });

  for (const [index, situation] of frontier.found.entries()) {
    const state = states[index];
    const guesses = [...situation.guesses];
    if (behind.isFinal[situation.left] && !situation.inserted) {
      changes.forEach(({ from, to }, change) => {
        const guess = { change, state: 0, applies: true };
        const next = read({ ...situation, guesses: [...guesses, guess] }, idsOf(from));
        if (next) builder.addPath(state, idsOf(from), idsOf(to), stateOf(next));
        guesses.push({ ...guess, applies: false });
      });
    }
    for (const symbol of alphabet) {
      const next = read({ ...situation, guesses }, [symbol]);
      if (!next) continue;
      if (symbol !== edge) builder.addArc(state, symbol, symbol, stateOf(next));
      else if (!next.guesses.some(({ applies }) => applies)) builder.setFinal(state);
    }
  }
  return minimize(builder.build());
}
