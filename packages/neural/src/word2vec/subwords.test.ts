import { charNgramBuckets } from "@woodchuck/classic";
import { StringTable, Vocabulary } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { planSubwords } from "./subwords";

const word = fc.string({ unit: fc.constantFrom("a", "b", "🚲"), minLength: 1, maxLength: 7 });

test("n-grams share a row only if they occur alike in every word, and a word's shares add up to 1", () => {
  const property = fc.property(fc.uniqueArray(word, { minLength: 1, maxLength: 6 }), (list) => {
    const words = new StringTable();
    for (const entry of list) words.add(entry);
    const vocabulary = new Vocabulary(words, new Float64Array(list.length));
    const { index, parts } = planSubwords(vocabulary, { minSubword: 2, maxSubword: 4 });
    const ngrams = list.map((entry) => charNgramBuckets(entry, index));
    const uses = Array.from(index.buckets, (bucket) =>
      ngrams.map((all) => all.filter((other) => other === bucket).length).join(),
    );
    expect(index.buckets).toHaveLength(new Set(ngrams.flat()).size);
    expect(uses.map((use) => index.rows[uses.indexOf(use)])).toEqual([...index.rows]);
    expect(new Set(index.rows).size).toBe(new Set(uses).size);
    for (const id of list.keys())
      expect(
        parts.shares.subarray(parts.starts[id], parts.starts[id + 1]).reduce((a, b) => a + b),
      ).toBeCloseTo(1);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
