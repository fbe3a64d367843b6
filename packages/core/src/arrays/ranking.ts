import { OptionError } from "../errors";

/** The position of the largest score; the first of equals. */
export function argmax(scores: ArrayLike<number>): number {
  let best = 0;
  for (let index = 1; index < scores.length; index++) if (scores[index] > scores[best]) best = index;
  return best;
}

/** The positions of the `count` largest scores that reach `floor`, largest first; equals keep their order. */
export function topIndices(scores: ArrayLike<number>, count: number, floor = -Number.MAX_VALUE): number[] {
  if (!(count >= 0))
    throw new OptionError(`the number of results must be 0 or more, not ${JSON.stringify(count)}`);
  const byScore = (a: number, b: number) => scores[b] - scores[a] || a - b;
  const best: number[] = [];
  let cutOff = -Infinity;
  for (let index = 0; index < scores.length; index++) {
    if (!(scores[index] >= floor && scores[index] > cutOff)) continue;
    best.push(index);
    // Trimming at twice the count spreads the cost of a sort over many candidates.
    if (best.length > 2 * count) {
      best.sort(byScore).length = count;
      cutOff = scores[best[count - 1]];
    }
  }
  return best.sort(byScore).slice(0, count);
}

/** Whether no value is NaN or infinite. */
export function allFinite(values: Float32Array): boolean {
  let sum = 0;
  let index = 0;
  // Four at a time, so that fewer additions wait for the last.
  for (const end = values.length - 3; index < end; index += 4)
    sum += values[index] + values[index + 1] + (values[index + 2] + values[index + 3]);
  for (; index < values.length; index++) sum += values[index];
  return Number.isFinite(sum);
}
