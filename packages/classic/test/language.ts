import { MemoryBlockStore, type LanguageModel } from "@woodchuck/core";
import { encodeLanguageCorpus } from "../src/language/vocabulary/language-corpus";

export const CORPUS = "red fox runs\nred hen sits\nold fox sits\n";

export const vocabularyOf = async (text, options = {}) =>
  (await encodeLanguageCorpus([text], new MemoryBlockStore(), options)).vocabulary;

/**
 * A model whose state is every token so far, and that remembers sentences. `next` gives the
 * probabilities of some tokens after such a history; the others have none.
 */
export function modelOf(
  vocabulary,
  next: (history: string[]) => Record<string, number>,
): LanguageModel<string[]> {
  const advance = (state, id) => {
    const token = vocabulary.tokenAt(id);
    return { log10Probability: Math.log10(next(state)[token] ?? 0), state: [...state, token] };
  };
  return {
    family: "language-model",
    normalized: true,
    remembersSentences: true,
    vocabulary,
    provenance: { kind: "table", options: {}, training: {}, datasheet: {} },
    toSaved: () => {
      throw new Error("a function cannot be saved");
    },
    start: () => [],
    advance,
    distribution: (state) =>
      Float64Array.from({ length: vocabulary.size }, (_, id) => next(state)[vocabulary.tokenAt(id)] ?? 0),
    scoreIds(ids, after) {
      let state = after ?? [];
      const log10Probabilities = Float32Array.from(ids, (id) => {
        const step = advance(state, id);
        state = id === vocabulary.endId && !after ? [] : step.state;
        return step.log10Probability;
      });
      return { log10Probabilities, state };
    },
  };
}
