import { Worker } from "node:worker_threads";

const WATCH = `
const { workerData: parent } = require("node:worker_threads");
setInterval(() => process.ppid !== parent && process.kill(process.pid, "SIGKILL"), 250);
`;

/** Ends this process if `parent` is killed. From another thread, since training can hold the main one for hours. */
export function endWith(parent: number): void {
  new Worker(WATCH, { eval: true, workerData: parent }).unref();
}
