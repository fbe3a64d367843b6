import type { Random } from "../random";

/**
 * Holds out about `share` of each class, at random. Every class keeps at least one example for
 * training. The result lists positions in `classes`.
 */
export function stratifiedHoldout(
  classes: Int32Array,
  share: number,
  random: Random,
): { train: Int32Array; held: Int32Array } {
  const members: number[][] = [];
  classes.forEach((label, position) => (members[label] ??= []).push(position));
  const train: number[] = [];
  const held: number[] = [];
  // The fraction left over from one class is carried to the next, so small classes add up.
  let owed = 0;
  members.forEach((positions) => {
    owed += share * positions.length;
    const count = Math.min(Math.round(owed), positions.length - 1);
    owed -= count;
    random.shuffle(positions).forEach((position, rank) => (rank < count ? held : train).push(position));
  });
  return { train: Int32Array.from(train), held: Int32Array.from(held) };
}
