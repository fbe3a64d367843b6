import { parentPort, workerData } from "node:worker_threads";
import { serveTeam } from "@woodchuck/core";
import { instantiate, type MemberSetup } from "../ops/wasm/team-member";

const { module, memory, board, scratch } = workerData as MemberSetup;
const kernels = instantiate(module, memory);
kernels.useScratch(scratch);
parentPort?.postMessage("ready");
serveTeam(kernels, board);
