import { IntList, withRoom } from "@woodchuck/core";
import { readSpelling } from "./byte-spelling";
import type { TokenBytes } from "./definition";

/** Collects the bytes of tokens, in order of id. */
export class TokenList {
  private bytes = new Uint8Array(1024);
  private used = 0;
  private readonly offsets = new IntList();

  constructor() {
    this.offsets.push(0);
  }

  get size(): number {
    return this.offsets.length - 1;
  }

  at(id: number): Uint8Array {
    return this.bytes.subarray(this.offsets.items[id], this.offsets.items[id + 1]);
  }

  /** Adds the token that is `parts` joined. */
  add(...parts: Uint8Array[]): void {
    for (const part of parts) {
      this.bytes = withRoom(this.bytes, this.used + part.length);
      this.bytes.set(part, this.used);
      this.used += part.length;
    }
    this.offsets.push(this.used);
  }

  /** Adds a token from its byte-level spelling, unless it is no such spelling. */
  addSpelled(token: string): boolean {
    this.bytes = withRoom(this.bytes, this.used + token.length);
    if (!readSpelling(token, this.bytes, this.used)) return false;
    this.offsets.push((this.used += token.length));
    return true;
  }

  toArrays(): TokenBytes {
    return { bytes: this.bytes.slice(0, this.used), offsets: this.offsets.view().slice() };
  }
}
