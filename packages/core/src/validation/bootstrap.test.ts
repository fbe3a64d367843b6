import { expect, test } from "vitest";
import { indices } from "../arrays/growth";
import { Outcomes } from "../metrics/outcomes";
import { scorePredictions } from "../metrics/report";
import { Random } from "../random";
import { pairedBootstrap } from "./bootstrap";
import { Resampler } from "./resampler";

function bootstrap(gold, answers, metric = "accuracy", groups = indices(gold.length)) {
  const pair = answers.map((given) => {
    const outcomes = new Outcomes();
    gold.forEach((label, at) => outcomes.add([label], [given[at]]));
    return outcomes;
  });
  return pairedBootstrap(pair, metric, groups, new Random(1));
}

/** Only the first is right `wins` times, only the second `losses` times, and both `ties` times. */
function duel(wins, losses, ties, groupSize = 1) {
  const runs = (won, lost) => [...(won.repeat(wins) + lost.repeat(losses) + "y".repeat(ties))];
  const groups = indices(wins + losses + ties).map((at) => Math.floor(at / groupSize));
  return bootstrap(runs("y", "y"), [runs("y", "n"), runs("n", "y")], "accuracy", groups);
}

test("resampled counts have the multinomial's mean and variance", () => {
  const sizes = [3, 30, 500, 1, 9466];
  const resampler = new Resampler(sizes, new Random(1));
  const draws = Array.from({ length: 5000 }, () => [...resampler.draw()]);
  expect(new Set(draws.map((draw) => draw.reduce((sum, count) => sum + count)))).toEqual(new Set([10_000]));
  sizes.forEach((size, kind) => {
    const deviations = draws.map((draw) => (draw[kind] - size) / Math.sqrt(size * (1 - size / 10_000)));
    expect(deviations.reduce((sum, z) => sum + z) / 5000).toBeCloseTo(0, 1);
    expect(Math.sqrt(deviations.reduce((sum, z) => sum + z * z, 0) / 5000)).toBeCloseTo(1, 1);
  });
});

test("on many examples the p-value is close to McNemar's", () => {
  // scipy.stats.binomtest(220, 400).pvalue
  expect(Math.abs(duel(220, 180, 5000).pValue - 0.051)).toBeLessThan(0.008);
  expect(duel(260, 140, 5000)).toMatchObject({
    significant: true,
    difference: expect.closeTo(120 / 5400, 9),
  });
});

test.each(["accuracy", "macroF1", "microF1"])("the interval of %s is that of a plain bootstrap", (metric) => {
  const random = new Random(3);
  const gold = Array.from({ length: 200 }, () => "aaaabbc"[random.below(7)]);
  const answers = [0.1, 0.4].map((noise) =>
    gold.map((label) => (random.float() < noise ? "abc"[random.below(3)] : label)),
  );
  const differenceOn = (rows) => {
    const pick = (labels) => rows.map((row) => labels[row]);
    const [first, second] = answers.map((given) => scorePredictions(pick(gold), pick(given))[metric]);
    return first - second;
  };
  const plain = Float64Array.from({ length: 800 }, () =>
    differenceOn(gold.map(() => random.below(200))),
  ).sort();
  const { difference, interval } = bootstrap(gold, answers, metric);
  expect(difference).toBeCloseTo(differenceOn([...gold.keys()]), 12);
  expect(Math.abs(interval[0] - plain[20])).toBeLessThan(0.015);
  expect(Math.abs(interval[1] - plain[779])).toBeLessThan(0.015);
});

test("related examples count as one piece of evidence", () => {
  expect(duel(200, 120, 400).significant).toBe(true);
  expect(duel(200, 120, 400, 20).significant).toBe(false);
});

test("a few examples prove nothing, and nor does a tie", () => {
  expect(duel(4, 0, 0)).toMatchObject({ difference: 1, pValue: 0.125, significant: false });
  expect(duel(0, 0, 50).pValue).toBe(1);
  expect(duel(30, 30, 50).pValue).toBe(1);
});
