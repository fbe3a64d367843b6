import { groupBy } from "../group-by";
import { copyArcs, jointAlphabet } from "./alphabet";
import { EPSILON, forEachArc, type Fst, FstBuilder, sourcesOf } from "./fst";

/** Text, which is read by code point, or a list of symbols. */
export type Symbols = string | readonly string[];

/** The transducer of one pair of strings. With one argument, the automaton of one string. */
export function literal(input: Symbols, output: Symbols = input): Fst {
  const builder = new FstBuilder();
  const end = builder.addState();
  const idsOf = (symbols: Symbols) => Array.from(symbols, (name) => builder.symbol(name));
  builder.addPath(0, idsOf(input), idsOf(output), end);
  builder.setFinal(end);
  return builder.build();
}

/** Lays transducers side by side after a new start state, for Thompson's constructions to join with ε. */
function sideBySide(fsts: readonly Fst[]) {
  const symbols = jointAlphabet(fsts);
  const builder = new FstBuilder(symbols);
  const parts = fsts.map((fst) => {
    const start = builder.addState(fst.stateCount);
    copyArcs(fst, builder, start, symbols);
    const finals = [...fst.isFinal.keys()].filter((state) => fst.isFinal[state]);
    return { start, finals: finals.map((state) => start + state) };
  });
  const link = (sources: readonly number[], target: number) => {
    for (const source of sources) builder.addArc(source, EPSILON, EPSILON, target);
  };
  const finish = (finals: readonly number[]) => {
    for (const state of finals) builder.setFinal(state);
    return builder.build();
  };
  return { parts, link, finish };
}

export function union(fsts: readonly Fst[]): Fst {
  const { parts, link, finish } = sideBySide(fsts);
  for (const { start } of parts) link([0], start);
  return finish(parts.flatMap(({ finals }) => finals));
}

export function concatenate(fsts: readonly Fst[]): Fst {
  const { parts, link, finish } = sideBySide(fsts);
  let ends = [0];
  for (const { start, finals } of parts) {
    link(ends, start);
    ends = finals;
  }
  return finish(ends);
}

/** Kleene's star: any number of repeats, or none. */
export function closure(fst: Fst): Fst {
  const { parts, link, finish } = sideBySide([fst]);
  link([0], parts[0].start);
  link(parts[0].finals, 0);
  return finish([0]);
}

/** The same states and alphabet, with new symbols on each arc. */
export function relabel(fst: Fst, label: (input: number, output: number) => [number, number]): Fst {
  const builder = new FstBuilder(fst.symbols);
  builder.addState(fst.stateCount - 1);
  forEachArc(fst, (source, input, output, target) => {
    const [newInput, newOutput] = label(input, output);
    builder.addArc(source, newInput, newOutput, target);
  });
  return { ...builder.build(), isFinal: fst.isFinal };
}

/** Swaps input and output. */
export const invert = (fst: Fst): Fst => relabel(fst, (input, output) => [output, input]);

/** Drops the states that lie on no path from the start to a final state. */
export function trim(fst: Fst): Fst {
  const sources = sourcesOf(fst);
  const incoming = groupBy(fst.targets, fst.stateCount);
  const leadsToFinal = fst.isFinal.slice();
  const pending: number[] = [];
  for (let state = 0; state < fst.stateCount; state++) if (fst.isFinal[state]) pending.push(state);
  for (const state of pending) {
    for (let at = incoming.first[state]; at < incoming.first[state + 1]; at++) {
      const source = sources[incoming.order[at]];
      if (!leadsToFinal[source]) pending.push(source);
      leadsToFinal[source] = 1;
    }
  }

  const builder = new FstBuilder(fst.symbols);
  const newStates = new Int32Array(fst.stateCount).fill(-1, 1);
  const reached = [0];
  for (const state of reached) {
    if (fst.isFinal[state]) builder.setFinal(newStates[state]);
    for (let arc = fst.firstArc[state]; arc < fst.firstArc[state + 1]; arc++) {
      const target = fst.targets[arc];
      if (!leadsToFinal[target]) continue;
      if (newStates[target] < 0) {
        newStates[target] = builder.addState();
        reached.push(target);
      }
      builder.addArc(newStates[state], fst.inputs[arc], fst.outputs[arc], newStates[target]);
    }
  }
  return builder.build();
}
