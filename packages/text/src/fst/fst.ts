import { IntList, LimitError, OptionError } from "@woodchuck/core";
import { groupBy } from "../group-by";

/** The empty string, ε. */
export const EPSILON = 0;
/** On both sides of an arc: any symbol outside the alphabet, copied. */
export const IDENTITY = 1;
/** Any symbol outside the alphabet. On both sides of an arc: two different ones. */
export const UNKNOWN = 2;

/** Every alphabet starts with these three. The names are foma's. */
export const RESERVED_SYMBOLS: readonly string[] = ["", "@_IDENTITY_SYMBOL_@", "@_UNKNOWN_SYMBOL_@"];

export const isWildcard = (symbol: number) => symbol === IDENTITY || symbol === UNKNOWN;

export const MAX_STATES = 2 ** 22;
const MAX_ARCS = 2 ** 24;

/**
 * A finite-state transducer. An automaton is one whose arcs have the same symbol on both sides.
 * State 0 is the start. The arcs of a state run from `firstArc[state]` up to `firstArc[state + 1]`,
 * in order of input symbol, so ε comes first. Do not change the arrays.
 */
export interface Fst {
  /** The name of each symbol id. */
  readonly symbols: readonly string[];
  readonly stateCount: number;
  readonly isFinal: Uint8Array;
  readonly firstArc: Int32Array;
  readonly inputs: Int32Array;
  readonly outputs: Int32Array;
  readonly targets: Int32Array;
}

/** The first arc of `state` whose input is not below `symbol`. */
export function seekArc({ firstArc, inputs }: Fst, state: number, symbol: number): number {
  let low = firstArc[state];
  let high = firstArc[state + 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (inputs[middle] < symbol) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function forEachArc(
  { stateCount, firstArc, inputs, outputs, targets }: Fst,
  visit: (source: number, input: number, output: number, target: number) => void,
): void {
  for (let state = 0; state < stateCount; state++) {
    for (let arc = firstArc[state]; arc < firstArc[state + 1]; arc++)
      visit(state, inputs[arc], outputs[arc], targets[arc]);
  }
}

export function sourcesOf({ stateCount, firstArc, targets }: Fst): Int32Array {
  const sources = new Int32Array(targets.length);
  for (let state = 0; state < stateCount; state++) sources.fill(state, firstArc[state], firstArc[state + 1]);
  return sources;
}

/** Collects states and arcs in any order. It starts with state 0. */
export class FstBuilder {
  stateCount = 1;
  private readonly symbols: string[];
  private readonly ids: Map<string, number>;
  private readonly finals = new IntList();
  private readonly sources = new IntList();
  private readonly inputs = new IntList();
  private readonly outputs = new IntList();
  private readonly targets = new IntList();

  constructor(
    symbols = RESERVED_SYMBOLS,
    private readonly maxStates = MAX_STATES,
  ) {
    this.symbols = [...symbols];
    this.ids = new Map(symbols.map((name, id) => [name, id]));
  }

  /** The id of a symbol, which joins the alphabet if it is new. The empty string is ε. */
  symbol(name: string): number {
    let id = this.ids.get(name);
    if (id === undefined) this.ids.set(name, (id = this.symbols.push(name) - 1));
    return id;
  }

  /** Adds `count` states, and returns the first. */
  addState(count = 1): number {
    if (this.stateCount + count > this.maxStates)
      throw new LimitError(`the transducer needs over ${this.maxStates} states`);
    return (this.stateCount += count) - count;
  }

  setFinal(state: number): void {
    this.finals.push(this.checked(state));
  }

  addArc(source: number, input: number, output: number, target: number): void {
    if (this.sources.length >= MAX_ARCS) throw new LimitError(`the transducer needs over ${MAX_ARCS} arcs`);
    if (!(input >= 0 && input < this.symbols.length && output >= 0 && output < this.symbols.length))
      throw new OptionError("an arc takes the ids that symbol() returns");
    this.sources.push(this.checked(source));
    this.inputs.push(input);
    this.outputs.push(output);
    this.targets.push(this.checked(target));
  }

  /** Adds a chain of arcs that reads one string and writes another. The shorter is padded with ε. */
  addPath(source: number, input: readonly number[], output: readonly number[], target: number): void {
    const length = Math.max(input.length, output.length, 1);
    for (let at = 0, state = source; at < length; at++) {
      const next = at === length - 1 ? target : this.addState();
      this.addArc(state, input[at] ?? EPSILON, output[at] ?? EPSILON, next);
      state = next;
    }
  }

  build(): Fst {
    const byInput = groupBy(this.inputs.view(), this.symbols.length).order;
    const { first, order } = groupBy(this.sources.view(), this.stateCount, byInput);
    const sorted = ({ items }: IntList) => {
      const values = new Int32Array(order.length);
      for (let arc = 0; arc < order.length; arc++) values[arc] = items[order[arc]];
      return values;
    };
    const isFinal = new Uint8Array(this.stateCount);
    for (const state of this.finals.view()) isFinal[state] = 1;
    return {
      symbols: [...this.symbols],
      stateCount: this.stateCount,
      isFinal,
      firstArc: first,
      inputs: sorted(this.inputs),
      outputs: sorted(this.outputs),
      targets: sorted(this.targets),
    };
  }

  private checked(state: number): number {
    if (state >= 0 && state < this.stateCount) return state;
    throw new OptionError(`there is no state ${state}; add it with addState()`);
  }
}

/** Numbers the states of a construction as it finds them. A loop over `found` sees later finds too. */
export class Frontier<Item> {
  readonly found: Item[] = [];
  private readonly states = new Map<string | number, number>();

  constructor(private readonly builder: FstBuilder) {}

  /** The first item becomes the start state. */
  stateOf(key: string | number, item: Item): number {
    let state = this.states.get(key);
    if (state === undefined) {
      state = this.found.push(item) === 1 ? 0 : this.builder.addState();
      this.states.set(key, state);
    }
    return state;
  }
}
