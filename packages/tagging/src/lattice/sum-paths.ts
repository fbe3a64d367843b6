/** The arithmetic on one column of a lattice. `ForwardBackward` has it for any lattice, and CRF training in SIMD. */
export interface ColumnSteps {
  /** Sets ψₜ to the exponentials of the scores, less some shift, which it returns. */
  exponentiate(column: number): number;
  /** Sets αₜ(s) = ψₜ(s) Σᵣ αₜ₋₁(r) M(r, s), and returns its sum. */
  propagate(column: number): number;
  /** Multiplies αₜ and ψₜ. */
  rescale(column: number, scale: number): void;
  /** Sets βₜ₋₁(r) = Σₛ M(r, s) ψₜ(s) βₜ(s). */
  pullBack(column: number): void;
}

/**
 * Forward-backward: returns the log of the sum over all paths, each weighted by the exponential of its score. ψ and
 * M are the exponentials of the candidates' and the transitions' scores. The first α and the last β must be 1.
 *
 * Each column is rescaled so that its α sums to 1. Nothing then underflows in a long sentence, and αₜ(s) βₜ(s) is
 * the probability of a state.
 */
export function sumPaths(steps: ColumnSteps, columnCount: number): number {
  let logSum = 0;
  let product = 1;
  for (let column = 1; column < columnCount; column++) {
    logSum += steps.exponentiate(column);
    const sum = steps.propagate(column);
    steps.rescale(column, sum > 0 ? 1 / sum : 0);
    // Logarithms are slow, so one is taken only when the product nears the limits of a double.
    product *= sum;
    if (product < 1e-100 || product > 1e100) {
      logSum += Math.log(product);
      product = 1;
    }
  }
  for (let column = columnCount - 1; column > 0; column--) steps.pullBack(column);
  return logSum + Math.log(product);
}
