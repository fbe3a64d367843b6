import { type LanguageModel, topIndices } from "@woodchuck/core";

export interface NextToken {
  /** As the vocabulary spells it. `</s>` ends the sentence. */
  readonly token: string;
  readonly probability: number;
}

/** The state after a prompt, and the ids of its last line, which is left open. */
export function readPrompt<State>(
  model: LanguageModel<State>,
  prompt: string,
): { state: State; open: number[] } {
  const { vocabulary } = model;
  let state = model.start();
  let open: number[] = [];
  for (const id of vocabulary.encodeLines(`${prompt}\n`).ids.subarray(0, -1)) {
    if (id !== vocabulary.endId) open.push(id);
    else if (open.length === 0) continue;
    else open = [];
    state = model.advance(state, id).state;
  }
  return { state, open };
}

/** The likeliest tokens to follow the start of a sentence. The scores of stupid backoff are scaled to sum to 1. */
export function nextTokens(model: LanguageModel, prompt: string, count = 10): NextToken[] {
  const scores = model.distribution(readPrompt(model, prompt).state);
  const total = model.normalized ? 1 : scores.reduce((sum, score) => sum + score);
  return topIndices(scores, count, Number.MIN_VALUE).map((id) => ({
    token: model.vocabulary.tokenAt(id),
    probability: scores[id] / total,
  }));
}
