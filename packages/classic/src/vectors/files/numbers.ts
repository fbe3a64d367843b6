const RETURN = 0x0d;
const PLUS = 0x2b;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const SMALL_E = 0x65;

export const isBlank = (byte: number) => byte === 0x20 || byte === 0x09;

/** As far as doubles hold them exactly. */
const POWERS_OF_TEN = /* @__PURE__ */ Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/**
 * Fills `vector` from the bytes up to `end`, which is a line end, if they are just that many decimals with a
 * space or tab before each. That is how tools write them, and it takes no strings. Any other row gives `false`.
 */
export function readPlainNumbers(bytes: Uint8Array, at: number, end: number, vector: Float32Array): boolean {
  for (let column = 0; column < vector.length; column++) {
    if (!isBlank(bytes[at++])) return false;
    // Signs fall at random, so a branch on them would often be guessed wrong.
    const negative = Number(bytes[at] === MINUS);
    const start = (at += negative);
    let digits = 0;
    let digit: number;
    for (; (digit = bytes[at] - ZERO) >= 0 && digit <= 9; at++) digits = 10 * digits + digit;
    if (at === start) return false;
    let power = 0;
    if (bytes[at] === POINT) {
      const fraction = ++at;
      for (; (digit = bytes[at] - ZERO) >= 0 && digit <= 9; at++) digits = 10 * digits + digit;
      power = fraction - at;
    }
    if ((bytes[at] | 0x20) === SMALL_E) {
      const sign = bytes[++at] === MINUS ? -1 : 1;
      if (sign < 0 || bytes[at] === PLUS) at++;
      const first = at;
      let exponent = 0;
      for (; at < first + 3 && (digit = bytes[at] - ZERO) >= 0 && digit <= 9; at++)
        exponent = 10 * exponent + digit;
      if (at === first) return false;
      power += sign * exponent;
    }
    if (Math.abs(power) >= POWERS_OF_TEN.length) return false;
    vector[column] =
      (1 - 2 * negative) * (power > 0 ? digits * POWERS_OF_TEN[power] : digits / POWERS_OF_TEN[-power | 0]);
  }
  while (at < end && (isBlank(bytes[at]) || bytes[at] === RETURN)) at++;
  return at === end;
}
