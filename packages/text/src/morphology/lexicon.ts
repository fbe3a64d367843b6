import { EPSILON, type Fst, FstBuilder } from "../fst/fst";
import { minimize } from "../fst/minimize";

/** The class where every word starts, and the continuation that ends a word. */
export const ROOT = "Root";
export const END = "#";

/** A morpheme, and the continuation classes that may follow it. */
export interface Entry {
  readonly analysis: readonly string[];
  readonly form: readonly string[];
  readonly next: readonly string[];
}

export type Lexicon = ReadonlyMap<string, readonly Entry[]>;

/** The transducer from analyses to forms before spelling: a trie for each class, joined by ε. */
export function compileLexicon(lexicon: Lexicon): Fst {
  const builder = new FstBuilder();
  const states = new Map<string, number>();
  const stateOf = (key: string) => {
    const state = states.get(key) ?? builder.addState();
    states.set(key, state);
    return state;
  };
  states.set(ROOT, 0);
  builder.setFinal(stateOf(END));
  for (const [name, entries] of lexicon) {
    for (const { analysis, form, next } of entries) {
      let state = stateOf(name);
      for (let at = 0; at < Math.max(analysis.length, form.length); at++) {
        const input = builder.symbol(analysis[at] ?? "");
        const output = builder.symbol(form[at] ?? "");
        const unused = builder.stateCount;
        // A key with spaces is no class's name.
        const child = stateOf(`${state} ${input} ${output}`);
        if (child === unused) builder.addArc(state, input, output, child);
        state = child;
      }
      for (const continuation of next) builder.addArc(state, EPSILON, EPSILON, stateOf(continuation));
    }
  }
  return minimize(builder.build());
}
