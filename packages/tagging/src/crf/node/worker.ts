import { workerData } from "node:worker_threads";
import { serveTeam } from "@woodchuck/core";
import { kernelsOf } from "../kernels";
import type { WorkerSetup } from "../threads";

const setup = workerData as WorkerSetup;
serveTeam(kernelsOf(setup), setup.board);
