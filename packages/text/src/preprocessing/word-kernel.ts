import { kernelBytes, IntList, type StringTable, type Utf8Buffer } from "@woodchuck/core";
import {
  END,
  ENDS,
  IDS,
  LONGEST_KEY,
  MASK,
  MISSES,
  SLOTS,
  STARTS,
  TEXT,
  WINDOW,
} from "../../assembly/words/memory";
import { wordKernel } from "../generated/kernels";

/** Less text than this would not repay compiling the kernel and filling its cache. */
export const BYTES_BEFORE_KERNEL = 2 ** 20;
const PAGE_BYTES = 2 ** 16;

type Exports = Record<"split" | "lookUp" | "remember", (count: number) => number>;

let compiled: WebAssembly.Module | undefined;

/** The kernel and its memory, or `null` in a runtime that will not compile it or has no memory to spare. */
function instantiate() {
  try {
    compiled ??= new WebAssembly.Module(kernelBytes(wordKernel));
    const memory = new WebAssembly.Memory({ initial: Math.ceil(END / PAGE_BYTES) });
    const run = new WebAssembly.Instance(compiled, { env: { memory } }).exports as Exports;
    const [starts, ends, ids, misses] = [STARTS, ENDS, IDS, MISSES].map(
      (at) => new Int32Array(memory.buffer, at, WINDOW),
    );
    const bytes = new Uint8Array(memory.buffer).fill(0xff, MASK, MASK + LONGEST_KEY + 1);
    return { run, bytes, starts, ends, ids, misses };
  } catch {
    return null;
  }
}

/** Does the work of `scanWords` and a table's look-ups with SIMD, for ASCII text in bulk. */
export class WordKernel {
  private kernel: ReturnType<typeof instantiate> | undefined;
  /** What the cached ids hold for. A word that was unknown may not be, once the table has grown. */
  private words: StringTable | undefined;
  private size: number | undefined;
  private waited = 0;
  private readonly missedSpans = new IntList();
  private readonly missedIds = new IntList();

  /** Appends the ids of the tokens, or gives false if it leaves the text to the caller. */
  encode(
    text: Utf8Buffer,
    start: number,
    end: number,
    words: StringTable,
    grow: boolean,
    to: IntList,
  ): boolean {
    const kernel = this.readyFor(words, grow ? undefined : words.size, end - start);
    if (!kernel || end - start > WINDOW) return false;
    const { run, starts, ends, ids, misses } = kernel;
    kernel.bytes.set(text.bytes.subarray(start, end), TEXT);
    const count = run.split(end - start);
    if (count < 0) return false;
    const missed = run.lookUp(count);
    const { missedSpans, missedIds } = this;
    missedSpans.length = missedIds.length = 0;
    for (let miss = 0; miss < missed; miss++) {
      missedSpans.push(start + starts[misses[miss]]);
      missedSpans.push(start + ends[misses[miss]]);
    }
    words.lookUpAll(text, missedSpans, grow, missedIds);
    for (let miss = 0; miss < missed; miss++) ids[misses[miss]] = missedIds.items[miss];
    run.remember(missed);
    const first = to.length;
    to.resize(first + count).set(ids.subarray(0, count), first);
    return true;
  }

  private readyFor(words: StringTable, size: number | undefined, length: number) {
    if (words !== this.words || size !== this.size) [this.words, this.size, this.waited] = [words, size, 0];
    if (this.waited >= BYTES_BEFORE_KERNEL) return this.kernel;
    this.waited += length;
    if (this.waited >= BYTES_BEFORE_KERNEL) (this.kernel ??= instantiate())?.bytes.fill(0, SLOTS);
    return undefined;
  }
}
