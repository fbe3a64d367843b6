import { IntList } from "@woodchuck/core";
import { ABSENT, PairTable } from "../bpe/pair-table";

/** Neighbouring tokens, and the one token that they become. */
export interface Rule {
  readonly parts: readonly number[];
  readonly phrase: number;
}

const NO_PHRASE = -1;

/** One round of joining. It goes from left to right, and takes the longest phrase that starts at each token. */
export class Joiner {
  /** A trie. A first token is node 2 × its id, and the nodes under it are 2 × their index + 1. */
  private readonly children = new PairTable();
  private readonly phraseAt = new IntList();
  private readonly startsPhrase: Uint8Array;

  constructor(rules: readonly Rule[]) {
    this.startsPhrase = new Uint8Array(rules.reduce((most, { parts }) => Math.max(most, parts[0] + 1), 0));
    for (const { parts, phrase } of rules) {
      this.startsPhrase[parts[0]] = 1;
      const node = parts.slice(1).reduce((parent, id) => this.childOf(parent, id), 2 * parts[0]);
      this.phraseAt.items[node >> 1] = phrase;
    }
  }

  /**
   * Joins `ids` in place, and returns those that are left. No phrase crosses a negative id.
   * Each token that is left keeps the item of `ends` that its last part had.
   */
  join(ids: Int32Array, ends?: Int32Array): Int32Array {
    const { children, startsPhrase } = this;
    const phraseAt = this.phraseAt.items;
    let length = 0;
    for (let at = 0; at < ids.length; at++) {
      let id = ids[at];
      if (id >= 0 && id < startsPhrase.length && startsPhrase[id] === 1) {
        for (let node = 2 * id, next = at + 1; next < ids.length && ids[next] >= 0; next++) {
          node = children.get(node, ids[next]);
          if (node === ABSENT) break;
          if (phraseAt[node >> 1] === NO_PHRASE) continue;
          id = phraseAt[node >> 1];
          at = next;
        }
      }
      if (ends) ends[length] = ends[at];
      ids[length++] = id;
    }
    return ids.subarray(0, length);
  }

  private childOf(node: number, id: number): number {
    if (this.children.get(node, id) === ABSENT) {
      this.children.set(node, id, 2 * this.phraseAt.length + 1);
      this.phraseAt.push(NO_PHRASE);
    }
    return this.children.get(node, id);
  }
}
