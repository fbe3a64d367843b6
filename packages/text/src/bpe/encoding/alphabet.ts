import {
  DataError,
  decodeUtf8,
  encodeUtf8,
  IntList,
  quote,
  StringTable,
  UNKNOWN,
  Utf8Buffer,
} from "@woodchuck/core";
import { widthOf } from "../../tokenizers/characters";
import type { BpeSettings, TokenBytes } from "../definition";
import { characterBefore } from "../splitters";

/** A flag for each id, set for the added tokens that words are never spelled with. */
function onlyAdded(size: number, { addedTokens }: BpeSettings): Uint8Array {
  const added = new Uint8Array(size);
  for (const { id, ordinary } of addedTokens) added[id] = ordinary ? 0 : 1;
  return added;
}

/** The token of each byte, or `UNKNOWN`. */
export function idsOfBytes({ bytes, offsets }: TokenBytes, settings: BpeSettings): Int32Array {
  const ids = new Int32Array(256).fill(UNKNOWN);
  const added = onlyAdded(offsets.length, settings);
  for (let id = 0; id + 1 < offsets.length; id++)
    if (offsets[id + 1] - offsets[id] === 1 && !added[id]) ids[bytes[offsets[id]]] = id;
  return ids;
}

/** Turns a word into the tokens that merging starts from: one for each byte, or for each character. */
export class Alphabet {
  /** The ids of the last word's tokens, and the offset in the word at which each ends. */
  readonly ids = new IntList();
  readonly ends = new IntList();
  private readonly idOfByte: Int32Array;
  private readonly tokens = new StringTable();
  private readonly idOfToken = new IntList();
  private readonly mark: Uint8Array;
  private readonly marked = new Utf8Buffer();

  constructor(
    { bytes, offsets }: TokenBytes,
    private readonly settings: BpeSettings,
  ) {
    this.mark = encodeUtf8(settings.endOfWord);
    this.marked.writeBytes(new Uint8Array(4 + this.mark.length));
    this.idOfByte = idsOfBytes({ bytes, offsets }, settings);
    const added = onlyAdded(offsets.length, settings);
    const longest = settings.wholeWords ? Infinity : settings.level === "byte" ? 1 : this.marked.length;
    const all = new Utf8Buffer().writeBytes(bytes);
    for (let id = 0; id + 1 < offsets.length; id++) {
      const length = offsets[id + 1] - offsets[id];
      if (added[id] || length > longest) continue;
      if (this.tokens.lookUp(all, offsets[id], offsets[id + 1], true) === this.idOfToken.length)
        this.idOfToken.push(id);
    }
  }

  /** Sets `ids` and `ends` to those of the word from `start` up to `end`. */
  spell(text: Utf8Buffer, start: number, end: number): void {
    const { ids, ends, settings } = this;
    ids.clear();
    ends.clear();
    const whole = settings.wholeWords ? this.idOf(text, start, end) : UNKNOWN;
    if (whole !== UNKNOWN) {
      ids.push(whole);
      ends.push(end - start);
      return;
    }
    const byBytes = settings.level === "byte";
    if (byBytes && this.spellKnownBytes(text.bytes, start, end)) return;
    for (let at = start, next, afterUnknown = false; at < end; at = next) {
      next = byBytes ? at + 1 : at + widthOf(text.bytes[at]);
      const id = byBytes ? this.idOfByte[text.bytes[at]] : this.idOfCharacter(text, at, next, next === end);
      if (id === UNKNOWN && afterUnknown && settings.fuseUnknown) ends.length--;
      else ids.push(id === UNKNOWN ? this.unknownId(text.bytes, at) : id);
      ends.push(next - start);
      afterUnknown = id === UNKNOWN;
    }
  }

  /** The usual case, in a short loop. False if a byte has no token, or the lists must grow. */
  private spellKnownBytes(bytes: Uint8Array, start: number, end: number): boolean {
    const { idOfByte } = this;
    const length = end - start;
    if (length > this.ids.items.length || length > this.ends.items.length) return false;
    const ids = this.ids.items;
    const ends = this.ends.items;
    for (let at = 0; at < length; at++) {
      if ((ids[at] = idOfByte[bytes[start + at]]) === UNKNOWN) return false;
      ends[at] = at + 1;
    }
    this.ids.length = this.ends.length = length;
    return true;
  }

  private idOfCharacter(text: Utf8Buffer, start: number, end: number, isLast: boolean): number {
    if (!isLast) return this.idOf(text, start, end);
    const { marked, mark } = this;
    for (let at = start; at < end; at++) marked.bytes[at - start] = text.bytes[at];
    marked.bytes.set(mark, end - start);
    return this.idOf(marked, 0, end - start + mark.length);
  }

  private idOf(text: Utf8Buffer, start: number, end: number): number {
    const token = this.tokens.lookUp(text, start, end, false);
    return token === UNKNOWN ? UNKNOWN : this.idOfToken.items[token];
  }

  private unknownId(bytes: Uint8Array, at: number): number {
    if (this.settings.unknownId !== undefined) return this.settings.unknownId;
    const start = characterBefore(bytes, at + 1);
    const character = decodeUtf8(bytes.subarray(start, start + widthOf(bytes[start])));
    throw new DataError(
      `the tokenizer has no token for ${quote(character)}, and none for unknown characters`,
    );
  }
}
