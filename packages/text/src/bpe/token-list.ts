import { IntList, withRoom } from "@woodchuck/core";
import { readSpelling } from "./byte-spelling";
import type { TokenBytes } from "./definition";

/** Collects the bytes of tokens or words, and numbers them as they come. */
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

  lengthAt(id: number): number {
    return this.offsets.items[id + 1] - this.offsets.items[id];
  }

  add(bytes: Uint8Array, start = 0, end = bytes.length): void {
    this.copy(bytes, start, end);
    this.offsets.push(this.used);
  }

  addJoined(left: number, right: number): void {
    const { items } = this.offsets;
    this.copy(this.bytes, items[left], items[left + 1]);
    this.add(this.bytes, items[right], items[right + 1]);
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

  private copy(bytes: Uint8Array, start: number, end: number): void {
    if (this.used + end - start > this.bytes.length)
      this.bytes = withRoom(this.bytes, this.used + end - start);
    for (let at = start; at < end; at++) this.bytes[this.used++] = bytes[at];
  }
}
