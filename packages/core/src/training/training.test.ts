import { expect, test } from "vitest";
import { TrainingError } from "../errors";
import { runTraining } from "./loop";

function scripted(devLosses) {
  let current = 0;
  const checkpoints = [];
  return {
    checkpoints,
    unit: "steps",
    unitsPerEpoch: 1,
    runEpoch: async (epoch) => (current = epoch),
    devLoss: async () => devLosses[current - 1],
    checkpoint: async () => void checkpoints.push(current),
  };
}

test("training stops when patience runs out, and checkpoints each best epoch", async () => {
  const trainee = scripted([1, 0.8, 0.9, 0.7, 0.75, 0.71, 0.1]);
  const run = await runTraining(trainee, { stage: "", epochs: 7, patience: 2 });
  expect(run).toEqual({ epochsRun: 6, bestEpoch: 4, devLoss: 0.7 });
  expect(trainee.checkpoints).toEqual([1, 2, 4]);
});

test("a loss that is not a number stops the run", async () => {
  await expect(runTraining(scripted([1, NaN]), { stage: "", epochs: 2 })).rejects.toThrow(TrainingError);
});

test("an aborted signal stops the run", async () => {
  const controller = new AbortController();
  const trainee = scripted([3, 2, 1]);
  const onProgress = ({ type }) => type === "epoch" && controller.abort(new Error("enough"));
  await expect(
    runTraining(trainee, { stage: "", epochs: 3, signal: controller.signal, onProgress }),
  ).rejects.toThrow("enough");
  expect(trainee.checkpoints).toEqual([1]);
});
