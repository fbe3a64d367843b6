import { Random } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { plainTile, simdTile } from "./cosine-tile";
import { TILE } from "./rows";

test.each([simdTile, plainTile])("%o gives cosines for any shape", (makeTile) => {
  const shape = [
    fc.integer({ min: 1, max: 5 }),
    fc.integer({ min: 1, max: 21 }),
    fc.constantFrom(1, 2, 7, TILE),
  ] as const;
  const holds = fc.property(...shape, (queryCount, dim, rowCount) => {
    const random = new Random(dim);
    const draw = () => Array.from({ length: dim }, () => Math.fround(random.float() - 0.5));
    const rows = Array.from({ length: rowCount }, (_, row) => (row === 1 ? new Array(dim).fill(0) : draw()));
    const queries = Array.from({ length: queryCount }, draw);
    const tile = makeTile(queryCount, dim);
    queries.forEach((query, index) => tile.setQuery(index, Float32Array.from(query)));
    tile.load(Float32Array.from(rows.flat()));
    tile.measure();
    tile.compare();
    const errors = queries.flatMap((query, index) =>
      rows.map((row, at) => {
        const product = row.reduce((sum, value, column) => sum + value * query[column], 0);
        return Math.abs(tile.cosines[index * TILE + at] - product / (Math.hypot(...row) || 1));
      }),
    );
    expect(Math.max(...errors)).toBeLessThan(1e-5);
  });
  fc.assert(holds, { seed: 1, numRuns: 60 });
});
