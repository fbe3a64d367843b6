import { workerData } from "node:worker_threads";
import type { CountJob } from "../counting/job";
import { rangeCounter } from "../counting/range-counter";
import { type ShelfHandle, SpillingShelf } from "./spilling-shelf";

const { job, handle } = workerData as { job: CountJob; handle: ShelfHandle };

export default rangeCounter(job, new SpillingShelf(handle), () => SpillingShelf.open(handle.folder));
