import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Workshop } from "../crf/workshop";
import { Lbfgs } from "./lbfgs";
import { VectorSpace } from "./vector-space";

type Smooth = (x: Float32Array, gradient: Float32Array) => number;

const { arena, team } = new Workshop();

function minimise(
  start: number[],
  smooth: Smooth,
  { l1 = 0, steps = 200, stepSizes = start.map(() => 1) } = {},
) {
  const space = new VectorSpace(arena, team, start.length);
  const vectors = { point: space.create(), gradient: space.create(), stepSizes: space.create() };
  const x = space.view(vectors.point).subarray(0, start.length);
  x.set(start);
  space.view(vectors.stepSizes).set(stepSizes);
  const optimizer = new Lbfgs(
    space,
    { ...vectors, evaluate: () => smooth(x, space.view(vectors.gradient)) },
    l1,
  );
  for (let before = optimizer.value; steps-- > 0 && optimizer.step(); before = optimizer.value)
    expect(optimizer.value).toBeLessThanOrEqual(before);
  return [...x];
}

/** Σ ½ curvature (x − centre)² */
const bowl =
  (centres: number[], curvatures: number[]): Smooth =>
  (x, gradient) =>
    centres.reduce((sum, centre, at) => {
      gradient[at] = curvatures[at] * (x[at] - centre);
      return sum + (curvatures[at] * (x[at] - centre) ** 2) / 2;
    }, 0);

describe("L-BFGS", () => {
  it("finds the bottom of Rosenbrock's valley", () => {
    const rosenbrock: Smooth = ([x, y], gradient) => {
      gradient.set([-400 * x * (y - x * x) - 2 * (1 - x), 200 * (y - x * x)]);
      return 100 * (y - x * x) ** 2 + (1 - x) ** 2;
    };
    for (const item of minimise([-1.2, 1], rosenbrock)) expect(item).toBeCloseTo(1, 3);
  });

  it("needs few steps on a badly scaled bowl of several blocks, given its curvatures", () => {
    const curvatures = Array.from({ length: 2500 }, (_, at) => 10 ** (at % 6));
    const centres = curvatures.map((_, at) => Math.sin(at));
    const stepSizes = curvatures.map((curvature) => 1 / curvature);
    const found = minimise(Array(2500).fill(0), bowl(centres, curvatures), { steps: 3, stepSizes });
    expect(Math.max(...found.map((item, at) => Math.abs(item - centres[at])))).toBeLessThan(1e-3);
  });

  it("gives the soft threshold under an L1 penalty, with exact zeros", () => {
    const item = fc.tuple(
      fc.integer({ min: -5, max: 5 }),
      fc.integer({ min: 1, max: 9 }),
      fc.integer({ min: -3, max: 3 }),
    );
    fc.assert(
      fc.property(fc.array(item, { minLength: 1, maxLength: 6 }), (items) => {
        const [centres, curvatures, start] = [0, 1, 2].map((part) => items.map((parts) => parts[part]));
        minimise(start, bowl(centres, curvatures), { l1: 4.5 }).forEach((found, at) => {
          const size = Math.abs(centres[at]) - 4.5 / curvatures[at];
          if (size < 0) expect(Math.abs(found)).toBe(0);
          else expect(found).toBeCloseTo(Math.sign(centres[at]) * size, 2);
        });
      }),
      { numRuns: 40 },
    );
  });
});
