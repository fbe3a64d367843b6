import { DataError } from "@woodchuck/core";

/** Stands before and after a word, so that a rule can name its start or end. No word holds a space. */
export const EDGE = " ";

export const withEdges = (word: string) => EDGE + word + EDGE;

/** Letters that were meant, what was typed for them, and −ln of its probability in a misspelt word. */
export type Rule = readonly [intended: string, typed: string, cost: number];

/** A word as it was typed, and as it should be. */
export interface Misspelling {
  readonly wrong: string;
  readonly right: string;
  /** Set if the two may be the other way round, as in a table without a header. */
  readonly eitherWay?: boolean;
}

export function checkedMisspelling(pair: Partial<Misspelling> | null): Misspelling {
  const { wrong, right, eitherWay } = pair ?? {};
  if (typeof wrong === "string" && typeof right === "string") return { wrong, right, eitherWay };
  throw new DataError("a misspelling must be an object with the strings wrong and right");
}

/** Costs, in nats, of the edits that no rule covers. */
export const PLAIN_COSTS = { insert: 8, delete: 5, substitute: 8.5, swap: 4.5, firstLetter: 1 };
