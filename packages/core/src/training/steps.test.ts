import { expect, test } from "vitest";
import { TrainingError } from "../errors";
import { runSteps } from "./steps";

/** Its one weight counts its steps, four to an epoch. From step `badFrom` to `badUntil`, the loss is `badLoss`. */
function counter({ devLosses, badFrom = Infinity, badLoss = NaN, badUntil = Infinity } = {}) {
  let [count, loss] = [0, 0];
  const lossAt = (step) => (step < badFrom || step > badUntil ? 1 : badLoss);
  const provenance = { kind: "counter", options: {} };
  return {
    learner: {
      stepsPerEpoch: 4,
      step: async () => void (loss += lossAt(++count)),
      takeLoss: async () => [loss, (loss = 0)][0],
      readWeights: async () => ({ count: Float32Array.of(count) }),
      readState: async () => ({}),
      restore: (weights) => (count = weights.count[0]),
    },
    unit: "steps",
    unitsPerStep: 1,
    guessingLoss: 2,
    sampleLoss: async () => lossAt(count),
    provenance,
    fingerprint: { data: "same" },
    devLoss: devLosses && (async () => devLosses[count / 4 - 1]),
    save: (arrays, training) => ({ provenance: { ...provenance, training }, settings: {}, arrays }),
    open: (saved) => ({ count: saved.arrays.count[0], provenance: saved.provenance, toSaved: () => saved }),
  };
}

const schedule = { stage: "", epochs: 9, checkpointInterval: 60 };

test("an abort leaves a checkpoint, which remembers the best epoch and the patience used", async () => {
  const devLosses = [3, 1, 2, 2, 2, 0];
  const controller = new AbortController();
  let resume;
  const stopped = runSteps(counter({ devLosses }), {
    ...schedule,
    signal: controller.signal,
    onProgress: ({ epoch }) => epoch === 3 && controller.abort(new Error("enough")),
    onCheckpoint: (checkpoint) => (resume = checkpoint),
  });
  await expect(stopped).rejects.toThrow("enough");
  const epochs = [];
  const onProgress = ({ type, epoch, loss }) => type === "epoch" && epochs.push([epoch, loss]);
  const model = await runSteps(counter({ devLosses }), { ...schedule, patience: 3, resume, onProgress });
  expect(epochs).toEqual([
    [4, 1],
    [5, 1],
  ]);
  expect([model.count, model.provenance.training]).toEqual([8, { epochs: 2, devLoss: 1 }]);
});

test.each([NaN, Infinity, 1000, 5])(
  "after a loss of %d, the last checkpoint is a good one",
  async (badLoss) => {
    const counts = [];
    const onCheckpoint = ({ count }) => void counts.push(count);
    const run = runSteps(counter({ badFrom: 7, badLoss }), {
      ...schedule,
      checkpointInterval: 0,
      onCheckpoint,
    });
    await expect(run).rejects.toThrow(TrainingError);
    expect(counts).toEqual([1, 2, 3, 4, 5, 6]);
  },
);

test("a run may start worse than guessing, and has no checkpoint until it is better", async () => {
  const counts = [];
  const model = await runSteps(counter({ badFrom: 1, badUntil: 5, badLoss: 5 }), {
    ...schedule,
    epochs: 2,
    checkpointInterval: 0,
    onCheckpoint: ({ count }) => void counts.push(count),
  });
  expect([model.count, counts]).toEqual([8, [6, 7, 8]]);
});

test("with held-out data, the epoch that is kept is judged, and on the training data", async () => {
  const run = (devLosses) =>
    runSteps(counter({ devLosses, badFrom: 7, badLoss: 5 }), { ...schedule, epochs: 2 });
  expect((await run([8, 9])).count).toBe(4);
  await expect(run([9, 8])).rejects.toThrow("far worse than guessing");
});
