import { Random, SparseMatrixBuilder } from "@woodchuck/core";
import fc from "fast-check";
import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { expect, it } from "vitest";
import { randomizedSvd } from "./randomized-svd";

/** Each row is a block of its own. */
function factorise(dense: Matrix, rank: number, iterations: number) {
  const blocks = dense.to2DArray().map((values) => {
    const block = new SparseMatrixBuilder();
    values.forEach((value, column) => value !== 0 && block.push(column, value));
    block.endRow();
    return block;
  });
  return randomizedSvd(
    { blocks, rowCount: dense.rows, columnCount: dense.columns, rank, iterations, seed: 1 },
    { cores: 1 },
    {},
  );
}

function randomMatrix(rows: number, columns: number, seed: number, density = 0.3): Matrix {
  const random = new Random(seed);
  return Matrix.random(rows, columns, { random: () => (random.float() < density ? 1 + random.below(5) : 0) });
}

const denseSvd = (dense: Matrix) => new SingularValueDecomposition(dense, { autoTranspose: true });

it("matches a dense SVD in its singular values and vectors", async () => {
  const dense = randomMatrix(150, 170, 1);
  const { singularValues, leftVectors } = await factorise(dense, 40, 25);
  const { diagonal, leftSingularVectors } = denseSvd(dense);
  expect(singularValues).toHaveLength(40);
  singularValues.forEach((value, at) => expect(value / diagonal[at]).toBeCloseTo(1, 4));
  const cosines = Matrix.from1DArray(150, 40, leftVectors).transpose().mmul(leftSingularVectors).diag();
  for (const cosine of cosines) expect(Math.abs(cosine)).toBeCloseTo(1, 3);
});

it("finds all the singular values that a small matrix has, and no others", () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 45 }),
      fc.integer({ min: 1, max: 45 }),
      fc.integer({ min: 1, max: 12 }),
      fc.nat(),
      async (rows, columns, inner, seed) => {
        const dense = randomMatrix(rows, inner, seed).mmul(randomMatrix(inner, columns, seed + 1));
        const { singularValues } = await factorise(dense, 100, 3);
        const { diagonal } = denseSvd(dense);
        const exact = diagonal.filter((value) => value > 1e-3 * diagonal[0]);
        expect(singularValues.map((value) => value / exact[0])).toEqual(
          exact.map((value) => expect.closeTo(value / exact[0], 3) as number),
        );
      },
    ),
    { seed: 1, numRuns: 40 },
  ));

it("keeps equal singular values apart", async () => {
  const { singularValues, leftVectors } = await factorise(Matrix.eye(80, 80, 3), 10, 20);
  for (const value of singularValues) expect(value).toBeCloseTo(3, 4);
  const left = Matrix.from1DArray(80, 10, leftVectors);
  expect(left.transpose().mmul(left).sub(Matrix.eye(10)).norm()).toBeLessThan(1e-4);
});

it.each([
  [4500, 20],
  [20, 4500],
])("factorises %i × %i, which is cut into strips", async (rows, columns) => {
  const dense = randomMatrix(rows, columns, 2);
  const { singularValues } = await factorise(dense, 20, 2);
  expect(singularValues).toEqual(denseSvd(dense).diagonal.map((value) => expect.closeTo(value, 1) as number));
});
