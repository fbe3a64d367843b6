import type { Controls } from "@woodchuck/core";
import type { Counts } from "../counting/job";
import type { Smoother } from "./smoother";

/** D(1), D(2) and D(3), which serves all larger counts. */
type Discounts = readonly [number, number, number];

/** How to get an order's discounts from t[k], the number of its n-grams with count k. */
interface Estimator {
  estimate(t: readonly number[]): Discounts;
  readonly fallback: Discounts;
}

/** Y = t₁ / (t₁ + 2 t₂): the estimate of Ney, Essen and Kneser (1994). */
const singleDiscount = (t: readonly number[]) => t[1] / (t[1] + 2 * t[2]);
const thrice = (discount: number): Discounts => [discount, discount, discount];

/** D(k) = k − (k + 1) Y tₖ₊₁ / tₖ (Chen and Goodman, 1998). */
const modified: Estimator = {
  estimate(t) {
    const discount = (k: number) => k - ((k + 1) * singleDiscount(t) * t[k + 1]) / t[k];
    return [discount(1), discount(2), discount(3)];
  },
  fallback: [0.5, 1, 1.5],
};

const plain: Estimator = {
  estimate: (t) => thrice(t[2] > 0 ? singleDiscount(t) : NaN),
  fallback: thrice(0.75),
};

/** Kneser-Ney with one discount for each order, or with `discount` for all. */
export function kneserNey(counts: Counts, discount: number | undefined, controls: Controls): Smoother {
  const estimator = discount === undefined ? plain : { ...plain, estimate: () => thrice(discount) };
  return discounting(counts, estimator, controls);
}

/** Kneser-Ney with three discounts for each order. */
export function modifiedKneserNey(counts: Counts, controls: Controls): Smoother {
  return discounting(counts, modified, controls);
}

/** kept(c) = c − D(c). */
function discounting(counts: Counts, estimator: Estimator, { onProgress }: Controls): Smoother {
  const fallbackOrders: number[] = [];
  const discounts = counts.slice(1).map(({ countsOfCounts }, index) => {
    const estimated = estimator.estimate(countsOfCounts);
    // A discount of 0 would leave nothing for unseen words. NaN fails this test too.
    if (estimated.every((discount, k) => discount > 0 && discount <= k + 1)) return estimated;
    fallbackOrders.push(index + 1);
    return estimator.fallback;
  });
  if (fallbackOrders.length > 0) {
    const orders = `order${fallbackOrders.length > 1 ? "s" : ""} ${fallbackOrders.join(", ")}`;
    const fixed = [...new Set(estimator.fallback)].join(", ");
    const message = `the counts of ${orders} are too few or too even to estimate discounts from; using ${fixed}`;
    onProgress?.({ type: "note", message });
  }
  const table = Float64Array.from(discounts.flatMap((three) => [0, ...three]));
  return {
    kept: (order, count) => count - table[4 * (order - 1) + Math.min(count, 3)],
    figures: { discounts, fallbackOrders },
  };
}
