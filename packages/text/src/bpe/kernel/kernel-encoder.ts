import { type IntList, UNKNOWN, type Utf8Buffer, withRoom } from "@woodchuck/core";
import { type BpeDefinition, MERGE } from "../definition";
import { idsOfBytes } from "../encoding/alphabet";
import { WordEncoder } from "../encoding/word-encoder";
import { Kernel, SHORT_COPY } from "./kernel";

/** The kernel gives a token's id in these bits, and its length in bytes above them. */
const ID_MASK = 0xffffff;
const PAIR_BYTES = 8;

/** Does what `WordEncoder` does, for tokenizers like GPT-2's. */
export class KernelEncoder {
  private readonly tokens: Int32Array;
  private longWords?: WordEncoder;

  private constructor(
    private readonly kernel: Kernel,
    private readonly definition: BpeDefinition,
  ) {
    const { TOKENS, WINDOW } = kernel.exports;
    this.tokens = new Int32Array(kernel.buffer, TOKENS.value, WINDOW.value);
  }

  /** `undefined` for a tokenizer of another kind, and where the kernel cannot run. */
  static start(definition: BpeDefinition): KernelEncoder | undefined {
    const { settings, merges, offsets } = definition;
    if (settings.level !== "byte" || settings.split !== "gpt2" || settings.wholeWords) return undefined;
    const byteIds = idsOfBytes(definition, settings);
    if (byteIds.includes(UNKNOWN)) return undefined;
    const count = merges.length / MERGE;
    const bits = Math.ceil(Math.log2(2 * count + 2));
    const tableOffset = PAIR_BYTES * Math.ceil(merges.byteLength / PAIR_BYTES);
    const kernel = Kernel.start(tableOffset + PAIR_BYTES * 2 ** bits);
    if (!kernel || Math.max(offsets.length, count) >= 2 ** kernel.exports.ID_BITS.value) return undefined;
    const { exports, buffer } = kernel;
    new Int32Array(buffer, exports.BYTE_IDS.value).set(byteIds);
    new Int32Array(buffer, exports.MERGES.value).set(merges);
    exports.indexMerges(count, exports.MERGES.value + tableOffset, bits);
    return new KernelEncoder(kernel, definition);
  }

  encode(text: Utf8Buffer, start: number, end: number, ids: IntList, spans?: IntList): void {
    const { exports } = this.kernel;
    ids.items = withRoom(ids.items, ids.length + Math.ceil((end - start) / 3));
    const take = (size: number, limit: number, offset: number) => {
      if (exports.isFull()) exports.forget();
      const taken = exports.encode(size, limit, spans ? -1 : ID_MASK);
      const count = exports.tokenCount();
      if (spans) moveLengthsToSpans(this.tokens, count, offset, spans);
      append(this.tokens, count, ids);
      return taken;
    };
    this.kernel.feed(text, start, end, take, (from, to) =>
      (this.longWords ??= new WordEncoder(this.definition)).encode(text, from, to, ids, spans),
    );
  }
}

function append(tokens: Int32Array, count: number, ids: IntList): void {
  const items = (ids.items = withRoom(ids.items, ids.length + count));
  if (count > SHORT_COPY) items.set(tokens.subarray(0, count), ids.length);
  else for (let at = 0; at < count; at++) items[ids.length + at] = tokens[at];
  ids.length += count;
}

function moveLengthsToSpans(tokens: Int32Array, count: number, offset: number, spans: IntList): void {
  for (let at = 0; at < count; at++) {
    spans.push(offset);
    spans.push((offset += tokens[at] >>> 24));
    tokens[at] &= ID_MASK;
  }
}
