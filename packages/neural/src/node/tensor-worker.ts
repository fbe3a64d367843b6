import { parentPort, workerData } from "node:worker_threads";
import { JobBoard } from "../ops/wasm/job-board";
import { instantiate, type MemberSetup, performer } from "../ops/wasm/team-member";

const { module, memory, board: buffer, scratch } = workerData as MemberSetup;
const kernels = instantiate(module, memory);
kernels.useScratch(scratch);
const board = new JobBoard(buffer);
parentPort?.postMessage("ready");
board.serve(performer(kernels, board.job));
