import type { Controls, Source } from "@woodchuck/core";
import { checkedMisspelling, type Misspelling } from "./rule";

/** Collects pairs. Of those that may be either way round, the side with more known words is the right one. */
export async function orderedPairs(
  source: Source<Misspelling>,
  knows: (word: string) => boolean,
  { onProgress }: Controls,
): Promise<Misspelling[]> {
  const pairs: Misspelling[] = [];
  for await (const pair of source) pairs.push(checkedMisspelling(pair));
  const unsure = pairs.filter(({ eitherWay }) => eitherWay);
  const lead = unsure.reduce((sum, { wrong, right }) => sum + Number(knows(right)) - Number(knows(wrong)), 0);
  if (unsure.length === 0 || lead > 0) return pairs;
  const message =
    lead < 0
      ? "the first column of the misspellings has more known words, so it was taken as the right one"
      : 'the first column of the misspellings was taken as the wrong one; if it is not, head the two "right" and "wrong"';
  onProgress?.({ type: "note", message });
  return pairs.map((pair) => (lead < 0 && pair.eitherWay ? { wrong: pair.right, right: pair.wrong } : pair));
}
