import { workerData } from "node:worker_threads";
import { serveTeam } from "@woodchuck/core";
import { instantiate, type MemberSetup } from "../kernels";

const { module, memory, board } = workerData as MemberSetup;
serveTeam(instantiate(module, memory), board);
