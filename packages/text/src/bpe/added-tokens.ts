import { encodeUtf8 } from "@woodchuck/core";
import { widthOf } from "../tokenizers/characters";
import type { AddedToken } from "./definition";
import { ABSENT, PairTable } from "./pair-table";
import { characterBefore, isSpaceAt } from "./splitters";

export interface AddedTokenMatch {
  readonly token: AddedToken;
  readonly start: number;
  readonly end: number;
}

const ROOT = 0;
const MOST_SEARCHES = 8;

/** Finds the tokens that are cut out of a text before it is split into words, such as `<|endoftext|>`. */
export class AddedTokenFinder {
  /** A trie: the child of a node, by byte. */
  private readonly children = new PairTable();
  private readonly tokenOfNode: (AddedToken | undefined)[] = [undefined];
  private readonly isFirstByte = new Uint8Array(256);
  private readonly openings: string[];

  constructor(tokens: readonly AddedToken[]) {
    this.openings = [...new Set(tokens.map(({ content }) => content.slice(0, 2)))];
    for (const token of tokens) {
      const bytes = encodeUtf8(token.content);
      let node = ROOT;
      for (const byte of bytes) {
        if (this.children.get(node, byte) === ABSENT)
          this.children.set(node, byte, this.tokenOfNode.push(undefined) - 1);
        node = this.children.get(node, byte);
      }
      this.tokenOfNode[node] = token;
      this.isFirstByte[bytes[0]] = 1;
    }
  }

  /** False only if `text` holds none of the tokens. The runtime's search is many times quicker than `find`. */
  mayMatch(text: string): boolean {
    return this.openings.length > MOST_SEARCHES || this.openings.some((opening) => text.includes(opening));
  }

  /** The leftmost match, and the longest of those, with the white space that the token takes in. */
  find(bytes: Uint8Array, from: number, to: number): AddedTokenMatch | undefined {
    for (let start = this.nextCandidate(bytes, from, to); start < to;) {
      let token: AddedToken | undefined;
      let end = start;
      for (let at = start, node = ROOT; at < to; at++) {
        node = this.children.get(node, bytes[at]);
        if (node === ABSENT) break;
        if (this.tokenOfNode[node]) [token, end] = [this.tokenOfNode[node], at + 1];
      }
      if (token) {
        while (token.lstrip && start > from && isSpaceAt(bytes, characterBefore(bytes, start)))
          start = characterBefore(bytes, start);
        while (token.rstrip && end < to && isSpaceAt(bytes, end)) end += widthOf(bytes[end]);
        return { token, start, end };
      }
      start = this.nextCandidate(bytes, start + 1, to);
    }
    return undefined;
  }

  private nextCandidate(bytes: Uint8Array, at: number, to: number): number {
    const { isFirstByte } = this;
    while (at < to && isFirstByte[bytes[at]] === 0) at++;
    return at;
  }
}
