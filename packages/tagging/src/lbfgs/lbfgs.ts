import type { Vector, VectorSpace } from "./vector-space";

/** A smooth function to minimise. */
export interface Objective {
  /** It starts at the first guess, and ends at the answer. */
  readonly point: Vector;
  readonly gradient: Vector;
  /** A positive guess at the inverse of each second derivative. It may change between steps. */
  readonly stepSizes: Vector;
  /** Returns the value at `point`, and writes `gradient`. */
  evaluate(): number;
}

/** A step s, the change y that it made in the gradient, and s · y. */
interface Correction {
  readonly s: Vector;
  readonly y: Vector;
  curvature: number;
}

/** A step must gain this share of what the slope promises (Armijo's condition). */
const SUFFICIENT_GAIN = 1e-4;
const MAX_TRIALS = 12;

/**
 * Minimises f(x) + l1 ‖x‖₁ by limited-memory BFGS. With an L1 penalty it is OWL-QN: it follows the pseudo-gradient,
 * and no step carries an item past 0.
 */
export class Lbfgs {
  /** At the objective's point, with the penalty. */
  value: number;
  /** Oldest first. */
  private readonly history: Correction[] = [];
  private readonly spare: Correction[];
  private readonly direction: Vector;
  private readonly slope: Vector;
  private readonly scratch: Vector;

  constructor(
    private readonly space: VectorSpace,
    private readonly objective: Objective,
    private readonly l1 = 0,
    memory = 6,
  ) {
    const { point, gradient } = objective;
    this.spare = Array.from({ length: memory }, () => ({
      s: space.create(),
      y: space.create(),
      curvature: 0,
    }));
    this.direction = space.create();
    this.scratch = space.create();
    this.slope = l1 > 0 ? space.create() : gradient;
    this.value = this.evaluateAt(point, 0);
  }

  /** Moves to a lower point. Returns false, and stays, if it finds none. */
  step(): boolean {
    if (this.searchLine(this.chooseDirection())) return true;
    if (this.history.length === 0) return false;
    this.spare.push(...this.history.splice(0));
    return this.step();
  }

  /** The two-loop recursion, direction = −H slope. Returns direction · slope. */
  private chooseDirection(): number {
    const { space, history, direction, slope, l1 } = this;
    const { point, gradient, stepSizes } = this.objective;
    if (l1 > 0) space.run("pseudoGradient", slope, point, gradient, l1);

    // Each pass also takes the dot product that the next one needs.
    const alphas: number[] = [];
    let product = space.combine(direction, -1, slope, 0, slope, history.at(-1)?.s);
    for (let at = history.length - 1; at >= 0; at--) {
      alphas[at] = product / history[at].curvature;
      product = space.combine(
        direction,
        1,
        direction,
        -alphas[at],
        history[at].y,
        at > 0 ? history[at - 1].s : direction,
      );
    }
    const last = history.at(-1);
    const scale = last ? last.curvature / space.multiply(this.scratch, 1, stepSizes, last.y, last.y) : 1;
    product = space.multiply(direction, scale, stepSizes, direction, history.at(0)?.y ?? slope);
    history.forEach(({ s, curvature }, at) => {
      product = space.combine(
        direction,
        1,
        direction,
        alphas[at] - product / curvature,
        s,
        history.at(at + 1)?.y ?? slope,
      );
    });
    return l1 > 0 ? space.run("keepDescending", direction, point, slope) : product;
  }

  /** Backtracks along the direction until the value falls enough. */
  private searchLine(descent: number): boolean {
    if (!(descent < 0)) return false;
    const { space, history } = this;
    const { point, gradient } = this.objective;
    let step = history.length > 0 ? 1 : Math.min(1, Math.abs(this.value) / -descent || 1);
    const correction = this.spare.pop() ?? history.splice(0, 1)[0];
    const { s, y } = correction;
    space.copy(s, point);
    space.copy(y, gradient);
    for (let trial = 0; trial < MAX_TRIALS; trial++) {
      const change = this.evaluateAt(s, step) - this.value;
      if (change <= SUFFICIENT_GAIN * step * descent) {
        this.value += change;
        space.combine(s, 1, point, -1, s);
        correction.curvature = space.combine(y, 1, gradient, -1, y, s);
        (correction.curvature > 0 ? history : this.spare).push(correction);
        return true;
      }
      // The lowest point of the parabola through what is known, within limits.
      const share = (-descent * step) / (2 * (change - descent * step));
      step *= Math.min(0.5, Math.max(0.1, share || 0));
    }
    space.copy(point, s);
    space.copy(gradient, y);
    this.spare.push(correction);
    return false;
  }

  private evaluateAt(start: Vector, step: number): number {
    const { space, objective, direction, l1 } = this;
    if (l1 > 0)
      return (
        l1 * space.run("stepWithinOrthant", objective.point, start, step, direction) + objective.evaluate()
      );
    space.combine(objective.point, 1, start, step, direction);
    return objective.evaluate();
  }
}
