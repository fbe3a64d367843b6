import { IntList, LimitError, quote, withRoom } from "@woodchuck/core";
import { EPSILON, type Fst, IDENTITY, RESERVED_SYMBOLS, seekArc, UNKNOWN } from "./fst";

/** The most arcs that one search may try, besides a few for each symbol of the text. */
const MAX_STEPS = 2 ** 20;
const STEPS_PER_SYMBOL = 16;

/** One way through a transducer. */
export interface Path {
  readonly output: string;
  /** The offset in the text of each silent mark on the way. */
  readonly marks: number[];
}

/** Runs a transducer on texts, by depth-first search. */
export class Lookup {
  /** The symbols that start with each UTF-16 unit, longest first. */
  private readonly byFirstUnit: (number[] | undefined)[] = [];
  private readonly symbols = new IntList();
  private readonly offsets = new IntList();
  /** Choices not yet tried, as triples: the arc, the place in the text before it, and its depth. */
  private readonly choices = new IntList();
  /** The arcs of the current path, and the place in the text before each. */
  private pathArcs: Int32Array = new Int32Array(64);
  private pathPlaces: Int32Array = new Int32Array(64);

  /** `marksAt` flags arcs whose place in the text each `Path` should report. */
  constructor(
    private readonly fst: Fst,
    private readonly marksAt?: Uint8Array,
  ) {
    const names = fst.symbols;
    const longestFirst = [...names.keys()]
      .slice(RESERVED_SYMBOLS.length)
      .sort((a, b) => names[b].length - names[a].length);
    for (const id of longestFirst) (this.byFirstUnit[names[id].charCodeAt(0)] ??= []).push(id);
  }

  /** The different outputs for a text, sorted. */
  apply(text: string): string[] {
    return [...new Set(this.paths(text).map(({ output }) => output))].sort();
  }

  accepts(text: string): boolean {
    return this.paths(text).length > 0;
  }

  /** Every path that reads the text, except those that go round a loop without reading anything. */
  paths(text: string): Path[] {
    this.split(text);
    const { fst, choices } = this;
    const { length } = this.symbols;
    const paths: Path[] = [];
    let steps = MAX_STEPS + STEPS_PER_SYMBOL * length;
    if (length === 0 && fst.isFinal[0]) paths.push(this.pathOf(text, 0));
    choices.clear();
    this.offer(0, 0, 0);
    while (choices.length > 0) {
      const depth = choices.items[--choices.length];
      let place = choices.items[--choices.length];
      const arc = choices.items[--choices.length];
      const state = fst.targets[arc];
      if (depth === this.pathArcs.length) {
        this.pathArcs = withRoom(this.pathArcs, depth + 1);
        this.pathPlaces = withRoom(this.pathPlaces, depth + 1);
      }
      this.pathArcs[depth] = arc;
      this.pathPlaces[depth] = place;
      if (--steps < 0) throw new LimitError(`${quote(text)} has too many paths through the transducer`);
      if (fst.inputs[arc] !== EPSILON) place++;
      else if (this.closesLoop(state, depth)) continue;
      if (place === length && fst.isFinal[state]) {
        paths.push(this.pathOf(text, depth + 1));
        steps -= depth;
      }
      this.offer(state, place, depth + 1);
    }
    return paths;
  }

  /** Cuts a text into the longest symbols of the alphabet. Other characters are `UNKNOWN`. */
  private split(text: string): void {
    const names = this.fst.symbols;
    this.symbols.clear();
    this.offsets.clear();
    for (let at = 0; at < text.length;) {
      const unit = text.charCodeAt(at);
      const candidates = this.byFirstUnit[unit];
      let symbol = UNKNOWN;
      for (let rank = 0; candidates && rank < candidates.length && symbol === UNKNOWN; rank++) {
        const name = names[candidates[rank]];
        if (name.length === 1 || text.startsWith(name, at)) symbol = candidates[rank];
      }
      this.symbols.push(symbol);
      this.offsets.push(at);
      if (symbol !== UNKNOWN) at += names[symbol].length;
      else at += (text.codePointAt(at) ?? unit) > 0xffff ? 2 : 1;
    }
    this.offsets.push(text.length);
  }

  /** Lists the arcs that can be taken from a state at a place in the text. */
  private offer(state: number, place: number, depth: number): void {
    const { fst } = this;
    const end = fst.firstArc[state + 1];
    for (let arc = fst.firstArc[state]; arc < end && fst.inputs[arc] === EPSILON; arc++)
      this.addChoice(arc, place, depth);
    if (place === this.symbols.length) return;
    const symbol = this.symbols.items[place];
    let arc = seekArc(fst, state, symbol === UNKNOWN ? IDENTITY : symbol);
    for (; arc < end && fst.inputs[arc] <= symbol; arc++) this.addChoice(arc, place, depth);
  }

  private addChoice(arc: number, place: number, depth: number): void {
    this.choices.push(arc);
    this.choices.push(place);
    this.choices.push(depth);
  }

  /** Whether the path was already in `state` since it last read a symbol. */
  private closesLoop(state: number, depth: number): boolean {
    for (let before = depth - 1; before >= 0; before--) {
      const arc = this.pathArcs[before];
      if (this.fst.targets[arc] === state) return true;
      if (this.fst.inputs[arc] !== EPSILON) return false;
    }
    return state === 0;
  }

  private pathOf(text: string, length: number): Path {
    const offsets = this.offsets.items;
    const marks: number[] = [];
    let output = "";
    for (let depth = 0; depth < length; depth++) {
      const arc = this.pathArcs[depth];
      const place = this.pathPlaces[depth];
      const symbol = this.fst.outputs[arc];
      if (symbol === IDENTITY) output += text.slice(offsets[place], offsets[place + 1]);
      else output += symbol === UNKNOWN ? "?" : this.fst.symbols[symbol];
      if (this.marksAt?.[arc]) marks.push(offsets[place]);
    }
    return { output, marks };
  }
}
