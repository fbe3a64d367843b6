import { DataError, quote } from "@woodchuck/core";
import { EPSILON, forEachArc, type Fst, FstBuilder, IDENTITY } from "./fst";
import { trim } from "./operations";

/** How foma, HFST and OpenFst name symbols that cannot stand for themselves. */
const SPELLINGS = new Map([
  ["@0@", ""],
  ["@_EPSILON_SYMBOL_@", ""],
  ["<eps>", ""],
  ["@_SPACE_@", " "],
  ["@_TAB_@", "\t"],
]);
const FLAG_DIACRITIC = /^@[PNRDCUE]\..+@$/;

/** Writes the AT&T format as foma does: a line for each arc, then one for each final state. */
export function exportAtt(transducer: Fst): string {
  const fst = trim(transducer);
  const nameOf = (symbol: number) => {
    const name = fst.symbols[symbol];
    if (/[\t\n\r]/.test(name) || SPELLINGS.has(name))
      throw new DataError(`the AT&T format cannot hold the symbol ${quote(name)}`);
    return symbol === EPSILON ? "@0@" : name;
  };
  const lines: string[] = [];
  forEachArc(fst, (source, input, output, target) =>
    lines.push(`${source}\t${target}\t${nameOf(input)}\t${nameOf(output)}\n`),
  );
  fst.isFinal.forEach((final, state) => final && lines.push(`${state}\n`));
  return lines.join("");
}

/** Reads the AT&T format. The state that the first line names is the start. */
export function importAtt(text: string): Fst {
  const builder = new FstBuilder();
  const states = new Map<number, number>();
  text.split(/\r\n?|\n/).forEach((line, index) => {
    if (line.trim() === "") return;
    const fault = (message: string) => new DataError(`line ${index + 1}: ${message}`);
    const stateOf = (field: string) => {
      if (!/^\d{1,15}$/.test(field.trim()))
        throw fault(`expected the number of a state, not ${quote(field)}`);
      const state = states.get(Number(field)) ?? (states.size === 0 ? 0 : builder.addState());
      states.set(Number(field), state);
      return state;
    };
    const symbolOf = (field: string) => {
      if (FLAG_DIACRITIC.test(field))
        throw fault(
          `flag diacritics such as ${quote(field)} are not supported; run "eliminate flags" in foma`,
        );
      return builder.symbol(SPELLINGS.get(field) ?? (field.trim() || field));
    };
    if (line.trim() === "--")
      throw fault("the file holds several transducers; save each in a file of its own");

    // Only tabs can separate fields where a space is a symbol.
    const fields = line.includes("\t") ? line.split("\t") : line.trim().split(/ +/);
    while (fields.at(-1) === "") fields.pop();
    if (fields.length > 5) throw fault(`an arc has at most 5 fields, and this line has ${fields.length}`);
    const source = stateOf(fields[0]);
    const weight = fields.length === 2 ? fields[1] : (fields[4] ?? "0");
    if (Number(weight) !== 0) throw fault(`weights such as ${quote(weight)} are not supported`);
    if (fields.length <= 2) return builder.setFinal(source);
    const [input, output = input] = fields.slice(2, 4).map(symbolOf);
    if ((input === IDENTITY) !== (output === IDENTITY))
      throw fault("the identity symbol must be on both sides of an arc");
    builder.addArc(source, input, output, stateOf(fields[1]));
  });
  return builder.build();
}
