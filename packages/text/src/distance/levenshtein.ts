import { resolveOptions } from "@woodchuck/core";
import { myersDistance } from "./myers";
import { distanceOptions } from "./options";
import { type Sequence, SymbolPair } from "./symbols";

const WORD_BITS = 32;
const HAS_SURROGATES = -1;

const pair = /* @__PURE__ */ new SymbolPair();
/** For each UTF-16 unit, a bit for each place where the short string holds it. Zero between calls. */
const unitMasks = /* @__PURE__ */ new Int32Array(2 ** 16);

/**
 * The fewest insertions, deletions and substitutions that turn `source` into `target`, or `Infinity` if
 * that is more than `maxDistance`.
 */
export function levenshtein(source: Sequence, target: Sequence, maxDistance = Infinity): number {
  if (typeof maxDistance !== "number" || !(maxDistance >= 0)) resolveOptions(distanceOptions, { maxDistance });
  if (typeof source === "string" && typeof target === "string") {
    let distance = HAS_SURROGATES;
    if (source.length <= WORD_BITS) distance = shortDistance(source, target);
    else if (target.length <= WORD_BITS) distance = shortDistance(target, source);
    if (distance !== HAS_SURROGATES) return distance <= maxDistance ? distance : Infinity;
  }
  return myersDistance(pair.load(source, target), maxDistance);
}

const isSurrogate = (unit: number) => unit >> 11 === 0xd800 >> 11;

/**
 * The step of `myers.ts` for a string that fits one word. It reads the strings in place, since copying
 * a word's letters would take as long as comparing them.
 */
function shortDistance(short: string, other: string): number {
  const masks = unitMasks;
  const rows = short.length;
  const columns = other.length;
  for (let row = 0; row < rows; row++) masks[short.charCodeAt(row)] |= 1 << row;
  let plus = -1;
  let minus = 0;
  let column = 0;
  for (; column < columns; column++) {
    const unit = other.charCodeAt(column);
    if (isSurrogate(unit)) break;
    const matches = masks[unit];
    const same = (((matches & plus) + plus) ^ plus) | matches | minus;
    const risesAbove = ((minus | ~(same | plus)) << 1) | 1;
    plus = ((plus & same) << 1) | ~(same | risesAbove);
    minus = risesAbove & same;
  }
  let plain = column === columns;
  let distance = columns;
  for (let row = 0; row < rows; row++) {
    const unit = short.charCodeAt(row);
    if (isSurrogate(unit)) plain = false;
    masks[unit] = 0;
    distance = (distance + ((plus >>> row) & 1) - ((minus >>> row) & 1)) | 0;
  }
  return plain ? distance : HAS_SURROGATES;
}
