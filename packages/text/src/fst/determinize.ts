import { LimitError } from "@woodchuck/core";
import { EPSILON, Frontier, type Fst, FstBuilder, MAX_STATES } from "./fst";

/** Bounds the memory of the construction: the sum of the sizes of its subsets. */
const MAX_MEMBERS = 2 ** 24;

/**
 * The subset construction: an automaton of the same language with no ε arc, and at most one arc for a
 * symbol from each state. In a transducer each input:output pair counts as one symbol.
 */
export function determinize(fst: Fst, maxStates = MAX_STATES): Fst {
  const { firstArc, inputs, outputs, targets } = fst;
  const symbolCount = fst.symbols.length;
  const builder = new FstBuilder(fst.symbols, maxStates);
  const frontier = new Frontier<number[]>(builder);
  const lastSeen = new Int32Array(fst.stateCount);
  let round = 0;
  let members = 0;

  const stateOfClosure = (seeds: readonly number[]) => {
    const subset: number[] = [];
    round++;
    const add = (state: number) => {
      if (lastSeen[state] !== round) subset.push(state);
      lastSeen[state] = round;
    };
    seeds.forEach(add);
    for (const state of subset) {
      for (let arc = firstArc[state]; arc < firstArc[state + 1] && inputs[arc] === EPSILON; arc++)
        if (outputs[arc] === EPSILON) add(targets[arc]);
    }
    return frontier.stateOf(subset.length === 1 ? subset[0] : subset.sort((a, b) => a - b).join(), subset);
  };
  stateOfClosure([0]);

  for (let state = 0; state < frontier.found.length; state++) {
    const subset = frontier.found[state];
    members += subset.length;
    if (members > MAX_MEMBERS) throw new LimitError("the deterministic automaton is too large to build");
    const moves = new Map<number, number[]>();
    for (const member of subset) {
      if (fst.isFinal[member]) builder.setFinal(state);
      for (let arc = firstArc[member]; arc < firstArc[member + 1]; arc++) {
        const label = inputs[arc] * symbolCount + outputs[arc];
        const reached = moves.get(label);
        if (reached) reached.push(targets[arc]);
        else if (label !== EPSILON) moves.set(label, [targets[arc]]);
      }
    }
    moves.forEach((reached, label) =>
      builder.addArc(state, Math.floor(label / symbolCount), label % symbolCount, stateOfClosure(reached)),
    );
  }
  return builder.build();
}
