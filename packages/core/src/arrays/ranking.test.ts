import fc from "fast-check";
import { expect, test } from "vitest";
import { topIndices } from "./ranking";

test("the top indices are the start of a stable sort", () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: -5, max: 5 }), { size: "large" }),
      fc.nat(12),
      fc.nat(3),
      (scores, count, floor) => {
        const sorted = [...scores.keys()]
          .filter((index) => scores[index] >= floor)
          .sort((a, b) => scores[b] - scores[a]);
        expect(topIndices(scores, count, floor)).toEqual(sorted.slice(0, count));
      },
    ),
  );
});
