import { countOnThisWorker } from "../../workspace/node/worker";
import { rangeCounter } from "../counting/range-counter";

export default countOnThisWorker(rangeCounter);
