import { indices, Random, resolveOptions, SparseMatrixBuilder } from "@woodchuck/core";
import { expect, test } from "vitest";
import { implementations, relativeError } from "../../test/backends";
import { logregLearner } from "./learner";
import { logregOptions } from "./options";

const FEATURES = 12;
const learnerWith = (options) => logregLearner(resolveOptions(logregOptions, options));

/** Rows of random lengths, some empty. A label is likelier where the feature of its number is present. */
function randomTask({ labelCount, multiLabel, rows = 120, seed = 1 }) {
  const random = new Random(seed);
  const matrix = new SparseMatrixBuilder();
  const [starts, labels] = [[0], []];
  for (let row = 0; row < rows; row++) {
    const features = [...indices(FEATURES)].filter(() => random.float() < 0.2);
    for (const feature of features) matrix.push(feature, 0.5 + 2 * random.float());
    matrix.endRow();
    const drawn = [...indices(labelCount)].filter(
      (label) => random.float() < (features.includes(label) ? 0.8 : 0.15),
    );
    labels.push(...(multiLabel ? drawn : [drawn[0] ?? random.below(labelCount)]));
    starts.push(labels.length);
  }
  return {
    matrix,
    featureCount: FEATURES,
    targets: { labelCount, multiLabel, starts: Int32Array.from(starts), labels: Int32Array.from(labels) },
    labelWeights: Float32Array.from({ length: labelCount }, (_, label) => 0.5 + label),
  };
}

/** The penalised, weighted loss in double precision. `parameters` has the weights and then the bias. */
function objective({ matrix, targets, labelWeights }, parameters, l2) {
  const columns = parameters.length / (FEATURES + 1);
  const lossOf = (logits, gold) => Math.log(logits.reduce((sum, z) => sum + Math.exp(z), 0)) - logits[gold];
  let total = parameters.slice(0, -columns).reduce((sum, weight) => sum + (l2 / 2) * weight ** 2, 0);
  for (let row = 0; row < matrix.rowCount; row++) {
    const logits = parameters.slice(-columns);
    for (let entry = matrix.rowStarts[row]; entry < matrix.rowStarts[row + 1]; entry++) {
      for (let column = 0; column < columns; column++)
        logits[column] += matrix.values[entry] * parameters[matrix.columns[entry] * columns + column];
    }
    const gold = targets.labels.subarray(targets.starts[row], targets.starts[row + 1]);
    if (!targets.multiLabel)
      total += labelWeights[gold[0]] * lossOf(columns === 1 ? [0, ...logits] : logits, gold[0]);
    else {
      for (const [label, z] of logits.entries())
        total += gold.includes(label) ? labelWeights[label] * lossOf([0, z], 1) : lossOf([0, z], 0);
    }
  }
  return total;
}

const SHAPES = [
  { labelCount: 2, multiLabel: false },
  { labelCount: 5, multiLabel: false },
  { labelCount: 1, multiLabel: true },
  { labelCount: 2, multiLabel: true },
  { labelCount: 5, multiLabel: true },
];

test.each(SHAPES)("it ends where the weighted objective is flat, for %o", async (shape) => {
  const task = randomTask(shape);
  const { weights, bias } = await learnerWith({ l2: 2, epochs: 1000, batchSize: 0, learningRate: 0.5 }).fit(
    task,
    {},
  );
  const found = [...weights, ...bias];
  const nudged = (index, by) => objective(task, found.with(index, found[index] + by), 2);
  const slopes = found.map((_, index) => Math.abs(nudged(index, 1e-5) - nudged(index, -1e-5)) / 2e-5);
  expect(Math.max(...slopes)).toBeLessThan(0.01);
});

for (const { name, present, options } of implementations.slice(1)) {
  test.skipIf(!present).each([SHAPES[0], SHAPES[1], SHAPES[4]])(
    `${name} trains the same weights as the kernels for %o`,
    async (shape) => {
      const fit = (more) =>
        learnerWith({ epochs: 3, l1: 0.01, batchSize: 32, ...more }).fit(randomTask(shape), {});
      const [expected, actual] = [await fit({}), await fit(options)];
      expect(
        relativeError([...actual.weights, ...actual.bias], [...expected.weights, ...expected.bias]),
      ).toBeLessThan(1e-4);
    },
  );
}

test("a fit does not depend on the fits before it or beside it, and the backend is named once", async () => {
  const tasks = SHAPES.map((shape) => ({ ...randomTask(shape), dev: randomTask({ ...shape, seed: 2 }) }));
  const alone = await Promise.all(tasks.map((task) => learnerWith({}).fit(task, {})));
  const learner = learnerWith({});
  const notes = [];
  const controls = { onProgress: (event) => event.type === "note" && notes.push(event.message) };
  for (const order of ["slice", "toReversed"])
    expect(await Promise.all(tasks[order]().map((task) => learner.fit(task, controls)))).toEqual(
      alone[order](),
    );
  expect(notes).toEqual([expect.stringContaining("backend: wasm")]);
});

test("`epochs` is exact, unless `patience` makes it a limit", async () => {
  const task = randomTask(SHAPES[1]);
  const dev = randomTask({ ...SHAPES[1], seed: 2 });
  const exact = learnerWith({ epochs: 200 });
  expect(exact.stopsEarly).toBe(false);
  const plain = await exact.fit(task, {});
  expect(plain.training.epochs).toBe(200);
  for (const guidance of [{ dev }, { trial: { epochs: 3 } }])
    expect(await exact.fit({ ...task, ...guidance }, {})).toEqual(plain);

  const limited = learnerWith({ epochs: 200, patience: 2 });
  expect(limited.stopsEarly).toBe(true);
  const { training } = await limited.fit({ ...task, dev }, {});
  expect(training.epochs).toBeLessThan(50);
  expect((await limited.fit({ ...task, trial: training }, {})).training).toEqual(training);
});
