import { shareAlphabet } from "./alphabet";
import { EPSILON, Frontier, type Fst, FstBuilder, IDENTITY, isWildcard, seekArc, UNKNOWN } from "./fst";
import { trim } from "./operations";

/**
 * The transducer that feeds the output of `first` to `second`. A state is a pair of their states.
 * Between two shared symbols, `first` makes all its moves that write ε before `second` makes any
 * that read ε; without this order each interleaving would be a path of its own.
 */
export function compose(first: Fst, second: Fst): Fst {
  const [a, b] = shareAlphabet([first, second]);
  const builder = new FstBuilder(a.symbols);
  const frontier = new Frontier<number>(builder);
  const stateOf = (stateA: number, stateB: number, secondMoved: 0 | 1) => {
    const key = 2 * (stateA * b.stateCount + stateB) + secondMoved;
    return frontier.stateOf(key, key);
  };
  stateOf(0, 0, 0);

  for (let state = 0; state < frontier.found.length; state++) {
    const secondMoved = frontier.found[state] % 2;
    const pair = (frontier.found[state] - secondMoved) / 2;
    const stateA = Math.floor(pair / b.stateCount);
    const stateB = pair % b.stateCount;
    const endB = b.firstArc[stateB + 1];
    if (a.isFinal[stateA] && b.isFinal[stateB]) builder.setFinal(state);

    for (let arcA = a.firstArc[stateA]; arcA < a.firstArc[stateA + 1]; arcA++) {
      const input = a.inputs[arcA];
      const middle = a.outputs[arcA];
      if (middle === EPSILON) {
        if (!secondMoved) builder.addArc(state, input, EPSILON, stateOf(a.targets[arcA], stateB, 0));
        continue;
      }
      const wild = isWildcard(middle);
      const highest = wild ? UNKNOWN : middle;
      let arcB = seekArc(b, stateB, wild ? IDENTITY : middle);
      for (; arcB < endB && b.inputs[arcB] <= highest; arcB++) {
        const target = stateOf(a.targets[arcA], b.targets[arcB], 0);
        const output = b.outputs[arcB];
        if (!isWildcard(input) && !isWildcard(output)) builder.addArc(state, input, output, target);
        else for (const [from, to] of wildPairs(input, output)) builder.addArc(state, from, to, target);
      }
    }
    for (let arcB = b.firstArc[stateB]; arcB < endB && b.inputs[arcB] === EPSILON; arcB++)
      builder.addArc(state, EPSILON, b.outputs[arcB], stateOf(stateA, b.targets[arcB], 1));
  }
  return trim(builder.build());
}

/** The labels of two arcs in a row, where at least one end is outside the alphabet. */
function wildPairs(input: number, output: number): [number, number][] {
  if (input === IDENTITY && output === IDENTITY) return [[IDENTITY, IDENTITY]];
  const pair: [number, number] = [isWildcard(input) ? UNKNOWN : input, isWildcard(output) ? UNKNOWN : output];
  // Two changes in a row may lead back to the symbol that was read.
  const mayReturn = input === UNKNOWN && output === UNKNOWN;
  return mayReturn ? [pair, [IDENTITY, IDENTITY]] : [pair];
}
