import { library } from "../../tools/tsup";

export default library({
  index: "src/index.ts",
  node: "src/node.ts",
  "crf-threads-node": "src/crf/node/threads.ts",
  "crf-threads-web": "src/crf/threads.ts",
  "crf-worker": "src/crf/node/worker.ts",
});
