export const MAX_SHORT_LENGTH = 32;

const isSurrogate = (unit: number) => unit >> 11 === 0xd800 >> 11;

function countBits(word: number): number {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * The step of `assembly/myers.ts` for a string that fits one 32-bit word. It reads the strings in place,
 * since copying a word to the kernel takes longer than this does. The closure lets engines treat the
 * tables as constants, which they cannot once a bundler has made a top-level `const` a `var`.
 *
 * Gives `undefined` for strings with surrogates, where a unit is not a code point.
 */
export const shortDistance = /* @__PURE__ */ (() => {
  /** For each UTF-16 unit, a bit for each place where the short string holds it. Zero between calls. */
  const masks = new Int32Array(2 ** 16);
  const units = new Uint16Array(MAX_SHORT_LENGTH);

  return (short: string, other: string): number | undefined => {
    const rows = short.length;
    const columns = other.length;
    let plain = true;
    for (let row = 0; row < rows; row++) {
      const unit = short.charCodeAt(row);
      if (isSurrogate(unit)) plain = false;
      masks[unit] |= 1 << row;
      units[row] = unit;
    }
    let plus = -1;
    let minus = 0;
    for (let column = 0; column < columns; column++) {
      const unit = other.charCodeAt(column);
      if (isSurrogate(unit)) plain = false;
      const matches = masks[unit] | minus;
      const same = (((matches & plus) + plus) ^ plus) | matches;
      const risesAbove = ((minus | ~(same | plus)) << 1) | 1;
      plus = ((plus & same) << 1) | ~(same | risesAbove);
      minus = risesAbove & same;
    }
    for (let row = 0; row < rows; row++) masks[units[row]] = 0;
    const usedRows = rows < 32 ? ~(-1 << rows) : -1;
    return plain ? columns + countBits(plus & usedRows) - countBits(minus & usedRows) : undefined;
  };
})();
