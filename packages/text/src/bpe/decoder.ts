import { DataError, encodeUtf8, type TokenDecoder, withRoom } from "@woodchuck/core";
import { type BpeDefinition, bytesOfToken, endsWith } from "./definition";
import { dropsSpace } from "./splitters";

const BLANK = 0x20;

export function checkId({ offsets }: BpeDefinition, id: number): void {
  if (!(Number.isInteger(id) && offsets[id] < offsets[id + 1]))
    throw new DataError(`no token has the id ${id}; the ids run from 0 to ${offsets.length - 2}`);
}

/** Joins the bytes of tokens into text. Where splitting dropped the white space, one space follows each word. */
export class BpeDecoder implements TokenDecoder {
  private readonly utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
  private readonly mark: Uint8Array;
  private readonly restoresSpace: boolean;
  private bytes = new Uint8Array(64);
  private length = 0;
  private afterWord = false;

  constructor(
    private readonly definition: BpeDefinition,
    private readonly specialIds: ReadonlySet<number>,
    private readonly writesSpecial: boolean,
  ) {
    this.mark = encodeUtf8(definition.settings.endOfWord);
    this.restoresSpace = dropsSpace(definition.settings.split) || this.mark.length > 0;
  }

  push(id: number): string {
    this.append(id);
    return this.utf8.decode(this.take(), { stream: true });
  }

  end(): string {
    this.afterWord = false;
    return this.utf8.decode(this.take());
  }

  /** Takes an id, and leaves its text to the next `push` or `end`. */
  append(id: number): void {
    checkId(this.definition, id);
    if (!this.writesSpecial && this.specialIds.has(id)) return;
    const { bytes, offsets } = this.definition;
    let end = offsets[id + 1];
    this.bytes = withRoom(this.bytes, this.length + 1 + end - offsets[id]);
    if (this.restoresSpace) {
      if (this.afterWord) this.bytes[this.length++] = BLANK;
      const marked = endsWith(bytesOfToken(this.definition, id), this.mark);
      if (marked) end -= this.mark.length;
      // The unknown token stands for a character, which is more often inside a word than at its end.
      this.afterWord = marked || (this.specialIds.has(id) && id !== this.definition.settings.unknownId);
    }
    for (let at = offsets[id]; at < end; at++) this.bytes[this.length++] = bytes[at];
  }

  private take(): Uint8Array {
    const taken = this.bytes.subarray(0, this.length);
    this.length = 0;
    return taken;
  }
}
