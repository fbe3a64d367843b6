import { TypeMap } from "../tokens/tokens";
import type { ExtractorFactory } from "./extractor";

const LONGEST_SHAPE = 8;

/** X for a capital, x for another letter and d for a digit, with runs cut to two: `McCoy` is `XxXxx`. */
export function shapeOf(token: string): string {
  const shape = token
    .replace(/\p{M}/gu, "")
    .replace(/\p{L}/gu, (letter) => (/[\p{Lu}\p{Lt}]/u.test(letter) ? "X" : "x"))
    .replace(/\p{N}/gu, "d")
    .replace(/(.)\1\1+/gsu, "$1$1");
  return [...shape].slice(0, LONGEST_SHAPE).join("");
}

/** The shape of each token, and the number of tokens to the nearest power of two below. */
export const shapeExtractor: ExtractorFactory = (numbering) => {
  const shapes = new TypeMap((token) => numbering.keyOf(shapeOf(token)));
  return (tokens) => {
    const keys = shapes.over(tokens);
    if (keys.length === 0) return keys;
    const least = 2 ** (31 - Math.clz32(keys.length));
    keys.push(numbering.keyOf(least === 1 ? "1 token" : `${least}-${2 * least - 1} tokens`));
    return keys;
  };
};
