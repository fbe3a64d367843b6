import { Random } from "@woodchuck/core";
import { describe, expect, test } from "vitest";
import { implementations, relativeError } from "../../test/backends";
import { optimizerNames, updateRule } from "../optimizers/rules";

const random = new Random(11);
const noise = (length) => Float32Array.from({ length }, () => 2 * random.float() - 1);

const TABLE_ROWS = 6;
const batch = {
  rowStarts: Int32Array.of(0, 2, 2, 5),
  columns: Int32Array.of(0, 1, 2, 0, 3),
  values: Float32Array.of(1, 3, -0.5, 2, 0.25),
  tableRows: Int32Array.of(4, 0, 5, 2),
};

const softmaxLoss = (logits, gold) =>
  Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit), 0)) - logits[gold];

/** Each loss as an op, and for one row in double precision, straight from its definition. */
function lossesFor(columns) {
  const weights = noise(Math.max(2, columns)).map((value) => 1.5 + value);
  const classes = Int32Array.of(1, 0, Math.max(1, columns - 1));
  const sets = [[columns - 1], [], [...new Set([0, columns >> 1])]];
  const truth = { starts: Int32Array.of(0, 1, 1, 1 + sets[2].length), labels: Int32Array.from(sets.flat()) };
  return {
    exclusive: {
      op: (ops, logits, total) =>
        ops.crossEntropy(logits, classes, ops.parameter(1, weights.length, weights), total),
      ofRow: (logits, row) =>
        weights[classes[row]] * softmaxLoss(columns === 1 ? [0, ...logits] : logits, classes[row]),
    },
    "multi-label": {
      op: (ops, logits, total) =>
        ops.multiLabelCrossEntropy(
          logits,
          truth,
          ops.parameter(1, columns, weights.subarray(0, columns)),
          total,
        ),
      ofRow: (logits, row) =>
        logits
          .map((logit, label) =>
            sets[row].includes(label)
              ? weights[label] * softmaxLoss([0, logit], 1)
              : softmaxLoss([0, logit], 0),
          )
          .reduce((sum, loss) => sum + loss),
    },
  };
}

function meanLoss(table, columns, ofRow) {
  const losses = [0, 1, 2].map((row) => {
    const logits = Array(columns).fill(0);
    for (let entry = batch.rowStarts[row]; entry < batch.rowStarts[row + 1]; entry++) {
      logits.forEach(
        (_, column) =>
          (logits[column] +=
            batch.values[entry] * table[batch.tableRows[batch.columns[entry]] * columns + column]),
      );
    }
    return ofRow(logits, row);
  });
  return losses.reduce((sum, loss) => sum + loss) / losses.length;
}

/** Applies `rule` to a 3 × 5 parameter, once for each gradient of its rows 2 and 0. */
async function descend(ops, rule, start, gradients) {
  const parameter = ops.parameter(3, 5, start);
  const update = ops.optimizer(parameter, rule);
  for (const gradient of gradients) {
    const matrix = ops.parameter(2, 5, gradient);
    ops.tidy(() =>
      update.step(matrix, 0.1, { tableRows: Int32Array.of(2, 0), shares: Float32Array.of(1, 0.5) }),
    );
  }
  const values = await ops.read(parameter);
  ops.dispose();
  return values;
}

for (const { name, present, open } of implementations) {
  describe.skipIf(!present)(name, () => {
    test.each(
      ["exclusive", "multi-label"].flatMap((kind) => [1, 3, 8, 9, 16, 37].map((columns) => [kind, columns])),
    )(
      "the weighted %s loss and its gradient match finite differences with %i columns",
      async (kind, columns) => {
        const ops = await (await open()).tensorOps();
        const values = noise(TABLE_ROWS * columns);
        const { op, ofRow } = lossesFor(columns)[kind];
        const table = ops.parameter(TABLE_ROWS, columns, values);
        const total = ops.parameter(1, 1);
        const descent = ops.optimizer(table, { l1: 0, l2: 0 });
        ops.tidy(() => {
          const upstream = op(ops, ops.sparseProduct(batch, table), total);
          descent.step(ops.sparseProductGradient(batch, upstream), 1, batch);
        });
        const gradient = (await ops.read(table)).map((after, index) => values[index] - after);
        const nudged = (index, by) =>
          meanLoss(Array.from(values).with(index, values[index] + by), columns, ofRow);
        const differences = Array.from(
          values,
          (_, index) => (nudged(index, 1e-5) - nudged(index, -1e-5)) / 2e-5,
        );
        expect((await ops.read(total))[0] / 3 / meanLoss(values, columns, ofRow)).toBeCloseTo(1, 5);
        expect(relativeError(gradient, differences)).toBeLessThan(1e-5);
        ops.dispose();
      },
    );

    test.each([1, 3])("huge logits in %i columns give a finite loss", async (columns) => {
      const ops = await (await open()).tensorOps();
      const [logits, total] = [
        ops.parameter(1, columns, Float32Array.of(-500, 0, -500).slice(0, columns)),
        ops.parameter(1, 1),
      ];
      const ones = ops.parameter(1, 3, Float32Array.of(1, 1, 1));
      ops.tidy(() => void ops.crossEntropy(logits, Int32Array.of(columns === 1 ? 1 : 0), ones, total));
      expect((await ops.read(total))[0]).toBeCloseTo(500, 3);
      ops.dispose();
    });

    test("huge logits and thousands of labels give a finite multi-label loss", async () => {
      const ops = await (await open()).tensorOps();
      const logits = ops.parameter(1, 3000, new Float32Array(3000).fill(500, 0, 2).fill(-500, 2, 4));
      const [ones, total] = [ops.parameter(1, 3000, new Float32Array(3000).fill(1)), ops.parameter(1, 1)];
      const truth = { starts: Int32Array.of(0, 2), labels: Int32Array.of(0, 2) };
      ops.tidy(() => void ops.multiLabelCrossEntropy(logits, truth, ones, total));
      expect((await ops.read(total))[0] / (1000 + 2996 * Math.LN2)).toBeCloseTo(1, 4);
      ops.dispose();
    });

    // From w = 1 with gradients 2 and then −1, at rate 0.1, worked by hand.
    test.each([
      ["sgd", 1 - 0.2 + 0.1],
      ["momentum", 1 - 0.2 - 0.1 * (1.8 - 1)],
      ["adagrad", 1 - 0.1 + 0.1 / Math.sqrt(5)],
      ["row-adagrad", 1 - 0.2 / Math.sqrt(5 * 4) + 0.1 / Math.sqrt(5 * 5)],
      ["rmsprop", 1 - 0.2 / Math.sqrt(0.04) + 0.1 / Math.sqrt(0.0396 + 0.01)],
      ["adam", 1 - 0.02 / Math.sqrt(0.004) - (0.1 * (0.18 - 0.1)) / Math.sqrt(0.003996 + 0.001)],
    ])("%s takes its textbook steps", async (optimizer, expected) => {
      const rule = updateRule({ optimizer, batchSize: 1e9, l1: 0, l2: 0 });
      const gradients = [2, -1].map((value) => new Float32Array(10).fill(value));
      const values = await descend(
        await (await open()).tensorOps(),
        rule,
        new Float32Array(15).fill(1),
        gradients,
      );
      expect([values[0], values[5], values[14]]).toEqual([
        expect.closeTo(expected, 5),
        1,
        expect.closeTo(expected, 5),
      ]);
    });

    test.each(optimizerNames)("%s with both penalties matches the reference", async (optimizer) => {
      const rule = updateRule({ optimizer, batchSize: 8, l1: 0.8, l2: 0.3 });
      const inputs = [rule, noise(15), Array.from({ length: 12 }, () => noise(10))];
      const expected = await descend(await (await implementations[1].open()).tensorOps(), ...inputs);
      const actual = await descend(await (await open()).tensorOps(), ...inputs);
      expect(relativeError(actual, expected)).toBeLessThan(1e-5);
      expect(Array.from(actual, (value) => value === 0)).toEqual(
        Array.from(expected, (value) => value === 0),
      );
    });
  });
}
