import { Random } from "@woodchuck/core";
import { expect, test } from "vitest";
import { hasTensorflow } from "../../../test/backends";
import { loadNativeTensorflow } from "../../node/tensorflow";
import { updateRule } from "../../optimizers/rules";
import { TensorflowOps } from "./tensor-ops";

test.skipIf(!hasTensorflow)("tensors and resident memory stay flat over 5,000 steps of a tiny LSTM", () => {
  const runtime = loadNativeTensorflow("tensorflow");
  const counts = () => [runtime.tf.memory().numTensors, runtime.tf.backend().numDataIds()];
  const unused = counts();
  const ops = new TensorflowOps(runtime);
  const random = new Random(1);
  const noise = (rows, columns) =>
    ops.parameter(
      rows,
      columns,
      new Float32Array(rows * columns).map(() => random.float() - 0.5),
    );
  const [embeddings, weights, table, bias, total] = [
    noise(9, 16),
    noise(4, 16),
    noise(9, 4),
    noise(9, 1),
    noise(1, 1),
  ];
  const layer = { cell: "lstm", activation: "tanh", weights, state: [noise(2, 4), noise(2, 4)] };
  const rule = updateRule({ optimizer: "sgd", batchSize: 2, l1: 0, l2: 0 });
  const updates = [embeddings, weights, table].map((parameter) => ops.optimizer(parameter, rule));
  const batch = {
    rowStarts: Int32Array.of(0, 1, 2),
    columns: Int32Array.of(0, 1),
    values: Float32Array.of(1, 1),
    tableRows: Int32Array.of(3, 7),
  };
  const step = () => {
    const pass = ops.recurrent(layer, ops.sparseProduct(batch, embeddings), Int32Array.of(0, 1));
    const output = ops.outputLoss(pass.outputs, { table, bias }, Int32Array.of(1, 2), { total, scale: 1 });
    const { projected, weights } = pass.gradients(output.hidden);
    ops
      .clip([ops.sparseProductGradient(batch, projected), weights, output.table], 1)
      .forEach((gradient, index) => updates[index].step(gradient, 0.01, index === 0 ? batch : undefined));
  };
  const after = (steps) => {
    for (let done = 0; done < steps; done++) ops.tidy(step);
    // The JavaScript heap grows and shrinks by itself.
    const { rss, heapTotal } = process.memoryUsage();
    return { counts: counts(), megabytes: (rss - heapTotal) / 1e6 };
  };

  const [early, late] = [after(1000), after(4000)];
  expect(late.counts).toEqual(early.counts);
  expect(late.megabytes - early.megabytes).toBeLessThan(20);
  ops.dispose();
  expect(counts()).toEqual(unused);
});
