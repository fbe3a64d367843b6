import { Random, randomAt } from "@woodchuck/core";
import { describe, expect, test } from "vitest";
import { implementations, relativeError } from "../../test/backends";
import * as exact from "../../test/definitions";
import { optimizerNames, updateRule } from "../optimizers/rules";
import { activations, cells, NO_TARGET } from "./dense-ops";

const random = new Random(5);
const noise = (rows, columns, size = 1) =>
  Array.from({ length: rows }, () =>
    Array.from({ length: columns }, () => Math.fround(size * (2 * random.float() - 1))),
  );

const expectClose = (actual, expected, tolerance = 2e-5) => {
  const values = [expected].flat(2);
  expect(actual.length).toBe(values.length);
  expect(relativeError(actual, values)).toBeLessThan(tolerance);
};

/** Holds the gradient of `loss` at `point` to finite differences: at every number if there are few, or else at some. */
function expectGradient(gradient, point, loss, count = 24) {
  const columns = point[0].length;
  expect(gradient.length).toBe(point.length * columns);
  const places = random.shuffle(Array.from(gradient.keys())).slice(0, count);
  const differences = places.map((place) => {
    const [row, column] = [Math.floor(place / columns), place % columns];
    const at = (by) => loss(point.with(row, point[row].with(column, point[row][column] + by)));
    return (at(1e-6) - at(-1e-6)) / 2e-6;
  });
  const error = Math.hypot(...places.map((place, index) => gradient[place] - differences[index]));
  expect(error).toBeLessThan(2e-4 * Math.hypot(...differences) + 1e-7);
}

/** Gives `body` the ops, `put` to make a parameter, and `run` to read the matrices that a step returns. */
async function withOps(open, body) {
  const ops = await (await open()).tensorOps(2);
  const put = (rows) => ops.parameter(rows.length, rows[0].length, Float32Array.from(rows.flat()));
  const run = (step) => {
    let reads;
    ops.tidy(() => void (reads = step().map((matrix) => ops.read(matrix))));
    return Promise.all(reads);
  };
  try {
    return await body({ ops, put, run });
  } finally {
    ops.dispose();
  }
}

const layers = [["lstm", "tanh"], ["gru", "tanh"], ...activations.map((activation) => ["elman", activation])];

function recurrentCase(cell, streams, steps, units) {
  const width = cells[cell].gates * units;
  return {
    weights: noise(units, width, 1 / Math.sqrt(units)),
    state: Array.from({ length: cells[cell].states }, () => noise(streams, units)),
    projected: noise(steps * streams, width, 1.5),
    upstream: noise(steps * streams, units),
    resets: Int32Array.from({ length: steps * streams }, (_, row) => Number(row % 7 === 1)),
  };
}

const runRecurrent = (open, cell, activation, given) =>
  withOps(open, ({ ops, put, run }) => {
    const layer = { cell, activation, weights: put(given.weights), state: given.state.map(put) };
    const [projected, upstream] = [given.projected, given.upstream].map(put);
    return run(() => {
      const pass = ops.recurrent(layer, projected, given.resets);
      const gradients = pass.gradients(upstream);
      return [pass.outputs, gradients.projected, gradients.weights, projected, upstream, ...layer.state];
    });
  });

function outputCase(rows, units, words, sampled) {
  return {
    hidden: noise(rows, units),
    table: noise(words, units),
    bias: noise(words, 1),
    targets: Int32Array.from({ length: rows }, (_, row) =>
      row % 5 === 1 ? NO_TARGET : row === 0 ? words - 1 : random.below(words),
    ),
    offsets: sampled ? Float32Array.from(noise(1, words, 3)[0]) : undefined,
  };
}

const runOutput = (open, { targets, offsets, ...given }) =>
  withOps(open, ({ ops, put, run }) => {
    const [hidden, table, bias, total] = [given.hidden, given.table, given.bias, [[2]]].map(put);
    return run(() => {
      const gradients = ops.outputLoss(hidden, { table, bias }, targets, { total, scale: 0.3, offsets });
      const scores = ops.logProbabilities(hidden, { table, bias }, targets);
      return [total, scores, gradients.hidden, gradients.table, gradients.bias];
    });
  });

const reference = implementations[1].open;

for (const { name, present, open } of implementations) {
  describe.skipIf(!present)(name, () => {
    test.each([
      [1, 1, 1],
      [5, 7, 3],
      [131, 70, 150],
    ])("products of %i × %i by %i columns, plain and transposed", (rows, inner, columns) =>
      withOps(open, async ({ ops, put, run }) => {
        const [a, b, bias] = [noise(rows, inner), noise(inner, columns), noise(1, columns)];
        const [A, B, At, Bt, Bias] = [a, b, exact.transpose(a), exact.transpose(b), bias].map(put);
        const [plain, ofA, ofB, sums] = await run(() => [
          ops.product(A, B, { bias: Bias }),
          ops.product(At, B, { transpose: "a" }),
          ops.product(A, Bt, { transpose: "b", bias: Bias }),
          ops.columnSums(B),
        ]);
        const product = exact.product(a, b);
        const biased = product.map((row) => row.map((value, column) => value + bias[0][column]));
        expectClose(plain, biased);
        expectClose(ofA, product);
        expectClose(ofB, biased);
        expectClose(sums, exact.transpose(b).map(exact.sum));
      }),
    );

    test("add, reshape and write", () =>
      withOps(open, async ({ ops, put, run }) => {
        const [a, b] = [noise(6, 5), noise(2, 15)];
        const [A, B] = [put(noise(6, 5)), put(b)];
        ops.write(A, Float32Array.from(a.flat()));
        const [sums] = await run(() => {
          const reshaped = ops.reshape(A, 15);
          expect([reshaped.rows, reshaped.columns]).toEqual([2, 15]);
          return [ops.add(reshaped, B)];
        });
        await ops.catchUp();
        expectClose(
          sums,
          a.flat().map((value, index) => value + b.flat()[index]),
        );
      }));

    test.each(activations)("%s and its gradient, also far from zero", (activation) =>
      withOps(open, async ({ ops, put, run }) => {
        const [input, upstream] = [[...noise(4, 5, 2), [-200, -20, 1e-4, 20, 200]], noise(5, 5)];
        const [Input, Upstream] = [put(input), put(upstream)];
        const [result, gradient] = await run(() => {
          const result = ops.activate(Input, activation);
          return [result, ops.activateGradient(result, Upstream, activation)];
        });
        const apply = (rows) => rows.flat().map(exact.activations[activation]);
        expectClose(result, apply(input));
        expectGradient(gradient, input, (at) => exact.dot(apply(at), upstream.flat()));
      }),
    );

    test.each([3, 7, 100])("dropout draws the stated mask with period %i", (period) =>
      withOps(open, async ({ ops, put, run }) => {
        const [input, rate, seed] = [noise(7, 13), 0.3, 0xfedcba98];
        const Input = put(input);
        const [result] = await run(() => [ops.dropout(Input, { rate, seed, period })]);
        const dropped = (row, column) =>
          randomAt(seed, (row % period) * 13 + column) < Math.floor(rate * 2 ** 32);
        expectClose(
          result,
          input.map((values, row) => values.map((value, column) => (dropped(row, column) ? 0 : value / 0.7))),
        );
      }),
    );

    test.each([...layers.map((layer) => [...layer, 3, 4, 5]), ["lstm", "tanh", 1, 1, 1]])(
      "%s (%s) with %i streams, %i steps and %i units matches its definition and finite differences",
      async (cell, activation, ...sizes) => {
        const given = recurrentCase(cell, ...sizes);
        const [outputs, dProjected, dWeights, projected, upstream, ...state] = await runRecurrent(
          open,
          cell,
          activation,
          given,
        );
        const define = (changes) => exact.recurrent({ cell, activation, ...given, ...changes });
        const loss = (changes) => exact.dot(define(changes).outputs.flat(), given.upstream.flat());
        expectClose(outputs, define().outputs);
        define().state.forEach((expected, part) => expectClose(state[part], expected));
        expectGradient(dProjected, given.projected, (projected) => loss({ projected }), 240);
        expectGradient(dWeights, given.weights, (weights) => loss({ weights }), 100);
        expectClose(projected, given.projected);
        expectClose(upstream, given.upstream);
      },
    );

    test.each([
      [1, 1, 2, false],
      [7, 5, 11, false],
      [7, 5, 11, true],
    ])("the output layer with %i rows, %i units and %i words (sampled: %s)", async (...sizes) => {
      const given = outputCase(...sizes);
      const [total, scores, ...gradients] = await runOutput(open, given);
      const loss = (changes) => -exact.sum(exact.logProbabilities({ ...given, ...changes }));
      expectClose(total, [2 + loss()]);
      expectClose(scores, exact.logProbabilities({ ...given, offsets: undefined }));
      ["hidden", "table", "bias"].forEach((part, index) =>
        expectGradient(gradients[index], given[part], (at) => 0.3 * loss({ [part]: at }), 60),
      );
    });

    test("huge logits give exact log-probabilities", async () => {
      const [total, scores] = await runOutput(open, {
        hidden: [[500], [-500]],
        table: [[1], [0]],
        bias: [[0], [0]],
        targets: Int32Array.of(1, 0),
      });
      expectClose(total, [1002]);
      expectClose(scores, [-500, -500]);
    });

    // The reference has met the definitions above. These sizes cross the kernels' tiles and threads.
    test.skipIf(open === reference).each(Object.keys(cells))(
      "a large %s matches the reference",
      async (cell) => {
        const inputs = [cell, "tanh", recurrentCase(cell, 21, 3, 139)];
        const expected = await runRecurrent(reference, ...inputs);
        (await runRecurrent(open, ...inputs)).forEach((actual, part) =>
          expectClose(actual, [...expected[part]]),
        );
      },
    );

    test.skipIf(open === reference).each([false, true])(
      "a large output layer matches the reference (sampled: %s)",
      async (sampled) => {
        const given = outputCase(277, 37, 2311, sampled);
        const expected = await runOutput(reference, given);
        (await runOutput(open, given)).forEach((actual, part) => expectClose(actual, [...expected[part]]));
      },
    );

    test.each([0.5, 1000])("clipping to a norm of %d", (maxNorm) =>
      withOps(open, async ({ ops, put, run }) => {
        const parts = [noise(3, 5), noise(1, 1), noise(301, 233)];
        const Parts = parts.map(put);
        const values = parts.flat(2);
        const factor = Math.min(1, maxNorm / Math.sqrt(exact.dot(values, values)));
        const doubled = () => Parts.map((part) => ops.add(part, part));
        (await run(() => ops.clip(doubled(), 2 * maxNorm))).forEach((actual, part) =>
          expectClose(
            actual,
            parts[part].flat().map((value) => 2 * factor * value),
          ),
        );
      }),
    );

    test("clipping leaves zeros as they are", () =>
      withOps(open, async ({ ops, put, run }) => {
        const zeros = put([[0, 0]]);
        expect([...(await run(() => ops.clip([ops.add(zeros, zeros)], 5)))[0]]).toEqual([0, 0]);
      }));

    test.each(optimizerNames.flatMap((optimizer) => [0, 0.2].map((penalty) => [optimizer, penalty])))(
      "%s with penalties of %d steps all rows as it steps some, and resumes from its state",
      (optimizer, penalty) =>
        withOps(open, async ({ ops, put, run }) => {
          const rule = updateRule({ optimizer, batchSize: 8, l1: penalty, l2: penalty });
          const start = noise(3, 5);
          const [whole, resumed, byRows] = [start, start, start].map((values) => {
            const parameter = put(values);
            return { parameter, update: ops.optimizer(parameter, rule) };
          });
          const step = async ({ parameter, update }, gradient, touched) => {
            const Gradient = put(gradient);
            ops.tidy(() => update.step(ops.add(Gradient, Gradient), 0.1, touched));
            return (await run(() => [parameter]))[0];
          };
          const tableRows = Int32Array.of(2, 1, 0);
          const [first, second] = [noise(3, 5), noise(3, 5)];
          ops.write(resumed.parameter, await step(whole, first));
          for (const [index, part] of whole.update.state.entries())
            ops.write(resumed.update.state[index], await ops.read(part));
          await step(byRows, first.toReversed(), { tableRows });
          const expected = await step(byRows, second.toReversed(), {
            tableRows,
            shares: Float32Array.of(1, 1, 1),
          });
          expectClose(await step(resumed, second), [...expected]);
        }),
    );
  });
}
