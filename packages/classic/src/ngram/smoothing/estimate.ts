import type { TokenVocabulary } from "@woodchuck/core";
import type { Counts } from "../counting/job";
import { ColumnReader, type Shelf } from "../../sorting/shelf";
import type { Smoother } from "./smoother";

/** Fills one block after another with the next numbers of an array. */
type Filler = (block: Float32Array) => void;

/** The weights and the backoffs of each order, worked out from the counts as they are read. */
export interface Estimates {
  weights(order: number): Filler;
  backoffs(order: number): Filler;
}

/** Readers of an order's counts, and of the totals and sizes of their contexts. */
function readers(all: Counts, shelf: Shelf, order: number): ColumnReader[] {
  const { totals, sizes } = all[order - 1];
  return [all[order].counts, totals, sizes].map((column) => new ColumnReader(column, shelf));
}

/** kept(c(hw)) / S for each n-gram hw. */
function keptShares(all: Counts, shelf: Shelf, order: number, { kept }: Smoother): Filler {
  const [counts, totals, sizes] = readers(all, shelf, order);
  let total = 0;
  let left = 0;
  return (block) => {
    for (let at = 0; at < block.length; at++, left--) {
      for (; left === 0; left = sizes.next()) total = totals.next();
      const count = counts.next();
      block[at] = count === 0 ? 0 : kept(order, count, total) / total;
    }
  };
}

/** γ(h) for each context h of the n-grams of `order`. */
function leftoverShares(all: Counts, shelf: Shelf, order: number, { kept }: Smoother): Filler {
  const [counts, totals, sizes] = readers(all, shelf, order);
  return (block) => {
    for (let at = 0; at < block.length; at++) {
      const total = totals.next();
      let leftover = total;
      for (let left = sizes.next(); left > 0; left--) leftover -= kept(order, counts.next(), total);
      block[at] = total === 0 ? 1 : leftover / total;
    }
  };
}

/** Passes each number of an array, with its index, through `change`. */
function mapped(fill: Filler, change: (value: number, index: number) => number): Filler {
  let index = 0;
  return (block) => {
    fill(block);
    for (let at = 0; at < block.length; at++) block[at] = change(block[at], index++);
  };
}

/** Estimates in the interpolated form. A unigram's weight takes in its part of the uniform distribution. */
export function interpolatedEstimates(
  counts: Counts,
  shelf: Shelf,
  smoother: Smoother,
  { size, startId }: TokenVocabulary,
): Estimates {
  const rootLeftover = new Float32Array(1);
  leftoverShares(counts, shelf, 1, smoother)(rootLeftover);
  const withUniform = (share: number, id: number) =>
    id === startId ? 0 : share + rootLeftover[0] / (size - 1);
  return {
    weights(order) {
      const shares = keptShares(counts, shelf, order, smoother);
      return order === 1 ? mapped(shares, withUniform) : shares;
    },
    backoffs: (order) => leftoverShares(counts, shelf, order + 1, smoother),
  };
}

/**
 * Stupid backoff (Brants et al., 2007), in the backoff form: S(w|h) = c(hw) / c(h) if hw was seen, and
 * else α S(w|h′). A word that was never seen scores α times as much as one that was seen once.
 */
export function stupidEstimates(
  counts: Counts,
  shelf: Shelf,
  alpha: number,
  { startId }: TokenVocabulary,
): Estimates {
  const unseen = alpha / new ColumnReader(counts[0].totals, shelf).next();
  return {
    weights: (order) =>
      mapped(keptShares(counts, shelf, order, { kept: (_, count) => count }), (share, index) =>
        Math.log10(order === 1 && index !== startId ? share || unseen : share),
      ),
    backoffs: () => (block) => void block.fill(Math.log10(alpha)),
  };
}
