import fc from "fast-check";
import { expect, test } from "vitest";
import { clusterOrder } from "./charts/cluster-order";
import { markup } from "./page/html";
import { clipped } from "./page/text";
import { Highest, Reservoir } from "./samples";
import { Calibration } from "./sections/calibration";

test("markup escapes text wherever it stands, and markup only once", () => {
  const inner = markup`<b title="${`"'`}">${["<i>&", 0, false, null]}</b>`;
  expect(markup`<p>${inner}${"\u202e\0"}</p>`.source).toBe(
    '<p><b title="&quot;&#39;">&lt;i&gt;&amp;0</b>\\u202e\\u0000</p>',
  );
});

test("a text is cut between characters", () => {
  expect(clipped("abc", 3)).toBe("abc");
  expect(clipped("abcd", 3)).toBe("ab…");
  expect(clipped("ab👩‍👩‍👧‍👦cd", 6)).toBe("ab…");
  expect(clipped(`e${"\u0301".repeat(99)}`, 10)).toHaveLength(10);
});

test("items that are tied stand together, however they were numbered", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(4), { maxLength: 20 }), (groups) => {
      const order = clusterOrder(groups.map((a) => groups.map((b) => (a === b ? 1 : 0.01))));
      expect(order.toSorted((a, b) => a - b)).toEqual([...groups.keys()]);
      const runs = order.filter((item, at) => groups[item] !== groups[order[at - 1]]);
      expect(runs).toHaveLength(new Set(groups).size);
    }),
    { seed: 1 },
  );
});

test("the highest of a stream are those that sorting gives", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(9)), (scores) => {
      const highest = new Highest(3);
      scores.forEach((score, at) => highest.offer(score, () => at));
      expect(highest.items).toEqual([...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, 3));
    }),
    { seed: 1 },
  );
});

test("a sample covers the whole stream", () => {
  const sample = new Reservoir(1000);
  for (let item = 0; item < 100_000; item++) sample.offer(() => item / 100_000);
  expect(sample.items).toHaveLength(1000);
  expect(sample.items.reduce((a, b) => a + b) / 1000).toBeCloseTo(0.5, 1);
});

test("the calibration error weighs each bin's gap by its size", () => {
  const calibration = new Calibration();
  for (const isRight of [true, true, false]) calibration.add(1, isRight);
  calibration.add(0.55, true);
  expect(calibration.error()).toBeCloseTo((3 * (1 / 3) + 0.45) / 4, 10);
});
