import { Random } from "@woodchuck/core";
import { expect } from "vitest";

export const labelled = (...pairs) => pairs.map(([text, label]) => ({ text, label }));

export const close = (numbers, digits = 6) => numbers.map((number) => expect.closeTo(number, digits));

/** The tests' answers for these come from scikit-learn 1.9. */
export const WEATHER = labelled(
  ["rain rain wind cold", "wet"],
  ["sun warm sun", "dry"],
  ["wind cold snow snow snow", "icy"],
  ["rain cloud", "wet"],
  ["warm wind sun cloud", "dry"],
  ["cold sun snow", "icy"],
  ["cloud rain rain warm", "wet"],
);
export const FORECAST = "rain sun sun cold fog";

/** Texts of noise words, and for each of their labels two cue words that are right 4 times in 5. */
export function topics(
  count,
  { seed = 1, labels = ["art", "law", "sea"], multiLabel = false, odds = [1, 1, 1] } = {},
) {
  const random = new Random(seed);
  const pool = labels.flatMap((label, id) => Array(odds[id] ?? 1).fill(label));
  const any = () => pool[random.below(pool.length)];
  const cue = (label) => `${random.float() < 0.8 ? label : any()}${"abcdef"[random.below(6)]}`;
  return Array.from({ length: count }, () => {
    const own = multiLabel ? labels.filter(() => random.float() < 0.3) : [any()];
    const noise = Array.from({ length: 4 }, () => `w${random.below(200).toString(26)}`);
    const text = random.shuffle([...noise, ...own.flatMap((label) => [cue(label), cue(label)])]).join(" ");
    return multiLabel ? { text, labels: own } : { text, label: own[0] };
  });
}

/** Runs a training, and gives its model and notes. */
export async function withNotes(train) {
  const notes = [];
  const model = await train((event) => event.type === "note" && notes.push(event.message));
  return { model, notes: notes.join("\n") };
}
