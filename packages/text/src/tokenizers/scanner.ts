import type { IntList } from "@woodchuck/core";

/**
 * Finds the tokens in UTF-8 `bytes` from `start` up to `end`, and appends the start and end offset
 * of each to `spans`. Working on bytes lets a corpus become ids without a string for each token.
 */
export type Scanner = (bytes: Uint8Array, start: number, end: number, spans: IntList) => void;
