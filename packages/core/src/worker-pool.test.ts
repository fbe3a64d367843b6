import { expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { TrainingError } from "./errors";
import { startWorkerPool } from "./node/threads";
import { runTasks } from "./worker-pool";

const worker = scratchFolder().write(
  "worker.mjs",
  "export default (n) => { if (n < 0) process.exit(1); return n * n; }",
);

test("every task runs once", async () => {
  const pool = await startWorkerPool(worker, 2);
  const squares = [];
  await runTasks(pool, Array(30).keys(), (square, n) => void (squares[n] = square));
  await pool.close();
  expect(squares).toEqual(Array.from({ length: 30 }, (_, n) => n * n));
});

test("a thread that dies fails the run instead of hanging it", async () => {
  const pool = await startWorkerPool(worker, 2);
  await expect(runTasks(pool, [1, 2, -1, 3], () => {})).rejects.toThrow(TrainingError);
  await pool.close();
});
