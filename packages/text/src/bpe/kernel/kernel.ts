import { kernelBytes, type Utf8Buffer } from "@woodchuck/core";
import { bpeKernel } from "../../generated/kernels";
import { classOf, splitters } from "../splitters";

type Constant = "BYTE_IDS" | "ID_BITS" | "MERGES" | "RECORDS" | "TEXT" | "TOKENS" | "WINDOW";

/** The exports of `assembly/bpe`, which explains them. */
interface Exports extends Record<Constant, { readonly value: number }> {
  indexMerges(count: number, table: number, bits: number): void;
  encode(size: number, limit: number, mask: number): number;
  count(size: number, limit: number): number;
  tokenCount(): number;
  recordBytes(): number;
  isFull(): number;
  forget(): void;
}

const PAGE_BYTES = 2 ** 16;
/** Where a word ends may depend on the two characters after it. */
const LOOKAHEAD = 8;

/** Up to this many items, a loop copies quicker than `subarray` and `set`. */
export const SHORT_COPY = 64;

let compiled: WebAssembly.Module | null | undefined;

/** WebAssembly for text that is split by GPT-2's rule. Unlike JavaScript, it is quick from the first word. */
export class Kernel {
  readonly exports: Exports;
  readonly buffer: ArrayBuffer;
  private readonly window: Uint8Array;

  private constructor(module: WebAssembly.Module, mergeBytes: number) {
    const memory = new WebAssembly.Memory({ initial: 1 });
    const imports = { env: { memory }, split: { classOf } };
    this.exports = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
    const { MERGES, TEXT, WINDOW } = this.exports;
    memory.grow(Math.ceil((MERGES.value + mergeBytes) / PAGE_BYTES));
    this.buffer = memory.buffer;
    this.window = new Uint8Array(this.buffer, TEXT.value, WINDOW.value);
  }

  /** A kernel with room for `mergeBytes` at `MERGES`, unless the runtime refuses its code or its memory. */
  static start(mergeBytes: number): Kernel | undefined {
    if (compiled === null) return undefined;
    try {
      compiled ??= new WebAssembly.Module(kernelBytes(bpeKernel));
      return new Kernel(compiled, mergeBytes);
    } catch {
      // A refusal of memory comes only after several collections of garbage, which is too slow to repeat.
      compiled = null;
      return undefined;
    }
  }

  /**
   * Puts a range of text into the kernel a window at a time. `take` runs the kernel on a window that starts at
   * `start`, and gives the bytes that it took. A word that is too long for the kernel goes to `takeLongWord`.
   */
  feed(
    { bytes }: Utf8Buffer,
    start: number,
    end: number,
    take: (size: number, limit: number, start: number) => number,
    takeLongWord: (start: number, end: number) => void,
  ): void {
    const { window } = this;
    while (start < end) {
      const size = Math.min(end - start, window.length);
      if (size > SHORT_COPY) window.set(bytes.subarray(start, start + size));
      else for (let at = 0; at < size; at++) window[at] = bytes[start + at];
      const taken = take(size, start + size === end ? size : size - LOOKAHEAD, start);
      const next = taken > 0 ? start + taken : splitters.gpt2(bytes, start, end);
      if (taken === 0) takeLongWord(start, next);
      start = next;
    }
  }
}
