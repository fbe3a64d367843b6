import { once } from "node:events";
import { BackendError, messageOf } from "@woodchuck/core";
import { requireHere } from "./require";
import type { MemberSetup } from "../ops/wasm/team-member";

/** The thread ends when its board closes, and never keeps the process alive. */
export async function startTensorWorker(setup: MemberSetup): Promise<void> {
  const { Worker } = await import("node:worker_threads");
  try {
    // Flags such as `--input-type` stop a worker from loading its file.
    const worker = new Worker(requireHere.resolve("#tensor-worker"), { workerData: setup, execArgv: [] });
    // A later failure reaches the caller through the board.
    worker.on("error", () => undefined);
    await once(worker, "message");
    worker.unref();
  } catch (error) {
    throw new BackendError(
      `a worker thread did not start (${messageOf(error).split("\n")[0]}); try \`threads\` 1`,
      { cause: error },
    );
  }
}
