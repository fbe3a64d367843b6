import { IntList, OptionError } from "@woodchuck/core";

/** A string, which is compared by code point, or an array of tokens, which are compared as `Map` keys are. */
export type Sequence<Item = unknown> = string | readonly Item[];

/** Two sequences as small integers that are equal where their items are. */
export class SymbolPair {
  readonly source = new IntList();
  readonly target = new IntList();

  load(source: Sequence, target: Sequence): this {
    if (typeof source === "string" && typeof target === "string") {
      writeCodePoints(source, this.source);
      writeCodePoints(target, this.target);
    } else if (Array.isArray(source) && Array.isArray(target)) {
      const ids = new Map<unknown, number>();
      writeIds(source, ids, this.source);
      writeIds(target, ids, this.target);
    } else throw new OptionError("an edit distance needs two strings or two arrays of tokens");
    return this;
  }
}

/** Fills `symbols` with the code points of `text`, and returns a number that none of them exceeds. */
export function writeCodePoints(text: string, symbols: IntList): number {
  if (symbols.items.length < text.length) symbols.items = new Int32Array(2 * text.length);
  const { items } = symbols;
  let length = 0;
  let allBits = 0;
  for (let unit = 0; unit < text.length; unit++) {
    let code = text.charCodeAt(unit);
    // `codePointAt` is slower, so it is kept for what may be a surrogate pair.
    if (code >= 0xd800 && (code = text.codePointAt(unit) as number) > 0xffff) unit++;
    items[length++] = code;
    allBits |= code;
  }
  symbols.length = length;
  return allBits;
}

function writeIds(tokens: readonly unknown[], ids: Map<unknown, number>, symbols: IntList): void {
  symbols.clear();
  for (const token of tokens) {
    let id = ids.get(token);
    if (id === undefined) ids.set(token, (id = ids.size));
    symbols.push(id);
  }
}

export const itemsOf = <Item>(sequence: Sequence<Item>) =>
  (typeof sequence === "string" ? Array.from(sequence) : sequence) as readonly Item[];
