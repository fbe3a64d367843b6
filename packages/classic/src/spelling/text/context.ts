import type { LanguageModel } from "@woodchuck/core";

/** One way to read a piece of text, ready for the language model. */
export interface Reading {
  readonly ids: readonly number[];
  /** The part of its cost that does not depend on its neighbours. */
  readonly cost: number;
}

/** Costs, in nats, of words in their context. Without a language model, a word's cost is its rarity. */
export class Context {
  /** What the model charges for an unknown word when it has no context to go by. */
  private readonly unknownCost: number = 0;

  constructor(private readonly model?: LanguageModel) {
    if (!model) return;
    const { unknownId } = model.vocabulary;
    const { state } = model.advance(model.start(), unknownId);
    this.unknownCost = costOf(model.advance(state, unknownId).log10Probability);
  }

  /** `rarity` is −ln of the word's own probability. It replaces the model's guess for a word that it lacks. */
  read(key: string, rarity: number): Reading {
    if (!this.model) return { ids: [], cost: rarity };
    const { vocabulary } = this.model;
    const ids = [...vocabulary.encode(key)];
    return { ids, cost: ids.includes(vocabulary.unknownId) ? rarity - this.unknownCost : 0 };
  }

  start(): unknown {
    return this.model?.start();
  }

  after(state: unknown, { ids }: Reading): unknown {
    for (const id of ids) state = this.model?.advance(state, id).state;
    return state;
  }

  /** The cost of a reading and of those that follow it. It stops counting once it is over `limit`. */
  costOf(state: unknown, reading: Reading, following: readonly Reading[], limit = Infinity): number {
    const { model } = this;
    let { cost } = reading;
    for (let at = -1; model && at < following.length; at++) {
      for (const id of (at < 0 ? reading : following[at]).ids) {
        if (cost > limit) return Infinity;
        const step = model.advance(state, id);
        cost += costOf(step.log10Probability);
        state = step.state;
      }
    }
    return cost;
  }
}

/** An unsmoothed model gives some words no chance at all, and infinite costs cannot be compared. */
const costOf = (log10Probability: number) => Math.min(100, -Math.LN10 * log10Probability);
