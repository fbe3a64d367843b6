import { DataError, type Given, option, resolveOptions, UNKNOWN, type WordVectors } from "@woodchuck/core";
import { answerAnalogies } from "./analogy-answers";
import { caselessIndex } from "./caseless-index";

/** "The first is to the second as the third is to the fourth." Questions of one section are also scored together. */
export type Analogy = readonly [a: string, b: string, c: string, answer: string, section?: string];

export const analogyOptions = /* @__PURE__ */ (() => ({
  method: option.choice(
    "add",
    ["add", "multiply"],
    "how an analogy's cosines are joined: 3CosAdd or 3CosMul",
  ),
  candidates: option.integer(30_000, "how many of the most frequent words take part in analogies", {
    min: 1,
  }),
}))();

export type AnalogyOptions = Given<typeof analogyOptions>;

interface Shares {
  /** The share of covered questions that the best word answers, or 0 if none is covered. */
  readonly accuracy: number;
  /** The share of questions whose four words are all among the candidates. */
  readonly coverage: number;
  readonly questions: number;
}

export interface AnalogyScores extends Shares {
  readonly sections: readonly ({ readonly name: string } & Shares)[];
}

/** Whether a question was answered rightly, or `undefined` if it is not covered. */
type Outcome = boolean | undefined;

/** Scores analogies among the most frequent words, ignoring case. */
export function evaluateAnalogies(
  vectors: WordVectors,
  analogies: readonly Analogy[],
  options: AnalogyOptions = {},
): AnalogyScores {
  const { method, candidates } = resolveOptions(analogyOptions, options);
  const count = Math.min(candidates, vectors.size);
  const index = caselessIndex(vectors, count);
  const questions = analogies.map(([a, b, c, d]) => [a, b, c, d].map(index.ofWord));
  const covered = questions.filter((ids) => !ids.includes(UNKNOWN));
  if (covered.length === 0) throw new DataError("the model knows all four words of no question");
  const caselessIds = new Int32Array(count).map((_, id) => index.ofId(id));
  const answers = answerAnalogies(vectors, covered, caselessIds, method);
  let next = 0;
  const outcomes = questions.map((ids) => (ids.includes(UNKNOWN) ? undefined : answers[next++] === ids[3]));
  const sections = new Map<string, Outcome[]>();
  analogies.forEach(([, , , , name], question) => {
    if (name === undefined) return;
    if (!sections.has(name)) sections.set(name, []);
    sections.get(name)?.push(outcomes[question]);
  });
  return {
    ...sharesOf(outcomes),
    sections: [...sections].map(([name, own]) => ({ name, ...sharesOf(own) })),
  };
}

function sharesOf(outcomes: readonly Outcome[]): Shares {
  const covered = outcomes.filter((outcome) => outcome !== undefined);
  return {
    accuracy: covered.filter(Boolean).length / Math.max(1, covered.length),
    coverage: covered.length / outcomes.length,
    questions: outcomes.length,
  };
}
