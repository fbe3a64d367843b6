import { countOnThisWorker } from "../../../workspace/node/worker";
import { rowCounter } from "../row-counter";

export default countOnThisWorker(rowCounter);
