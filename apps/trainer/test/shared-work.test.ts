import { setTimeout } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { SharedWork } from "../src/prediction/shared-work";

/** Squares numbers, each taking `cost` milliseconds on a mocked clock. The pool answers out of order. */
async function squares(count, cost, failing = -1, isLong = false) {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  const pool = {
    threads: 2,
    run: vi.fn(async (task) => {
      await setTimeout((task * 7) % 5);
      if (task === failing) throw new Error("in the pool");
      return task * task;
    }),
    close: vi.fn(),
  };
  const work = new SharedWork(
    (task) => ((now += cost), task * task),
    async () => pool,
    isLong,
  );
  const results = [];
  for (let task = 0; task < count; task++) await work.add(task, async (result) => void results.push(result));
  await work.finish();
  clock.mockRestore();
  expect(results).toEqual(Array.from({ length: count }, (_, task) => task * task));
  return pool;
}

test("a short job starts no threads", async () => {
  expect((await squares(50, 1)).run).not.toHaveBeenCalled();
});

test("a long job is shared, and stays in order even if a thread fails", async () => {
  const pool = await squares(1000, 100, 5);
  expect(pool.run).toHaveBeenCalledWith(5);
  expect(pool.close).toHaveBeenCalled();
});

test("a job that is known to be long is shared from its first task", async () => {
  expect((await squares(5, 1, -1, true)).run).toHaveBeenCalledWith(0);
});
