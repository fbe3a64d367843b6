import { forEachArc, type Fst, FstBuilder, IDENTITY, isWildcard, RESERVED_SYMBOLS, UNKNOWN } from "./fst";

/** The same transducers, numbered by one alphabet. */
export function shareAlphabet(fsts: readonly Fst[]): Fst[] {
  const symbols = jointAlphabet(fsts);
  return fsts.map((fst) => withAlphabet(fst, symbols));
}

export const jointAlphabet = (fsts: readonly Fst[]) => [
  ...new Set([...RESERVED_SYMBOLS, ...fsts.flatMap((fst) => fst.symbols)]),
];

function withAlphabet(fst: Fst, symbols: readonly string[]): Fst {
  const keepsIds = fst.symbols.every((name, id) => symbols[id] === name);
  if (keepsIds && !fst.inputs.some(isWildcard) && !fst.outputs.some(isWildcard)) return { ...fst, symbols };
  const builder = new FstBuilder(symbols);
  builder.addState(fst.stateCount - 1);
  copyArcs(fst, builder, 0, symbols);
  return { ...builder.build(), isFinal: fst.isFinal };
}

/**
 * Copies arcs into a builder whose alphabet is the larger `symbols`, with `offset` added to each state.
 * A wildcard covers only what is outside the alphabet, so it needs an arc for each symbol that joins.
 */
export function copyArcs(fst: Fst, builder: FstBuilder, offset: number, symbols: readonly string[]): void {
  const ids = fst.symbols.map((name) => builder.symbol(name));
  let joined: number[] | undefined;
  const meanings = (symbol: number) => {
    if (!isWildcard(symbol)) return [ids[symbol]];
    if (!joined) {
      const known = new Set(ids);
      joined = [...symbols.keys()].filter((id) => !known.has(id));
    }
    return [symbol, ...joined];
  };
  forEachArc(fst, (source, input, output, target) => {
    const add = (from: number, to: number) => builder.addArc(offset + source, from, to, offset + target);
    if (input === IDENTITY) for (const symbol of meanings(input)) add(symbol, symbol);
    else {
      const mustDiffer = input === UNKNOWN && output === UNKNOWN;
      for (const from of meanings(input))
        for (const to of meanings(output)) if (!mustDiffer || from !== to || from === UNKNOWN) add(from, to);
    }
  });
}
