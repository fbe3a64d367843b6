import { library } from "../../tools/tsup";

export default library({
  index: "src/index.ts",
  node: "src/node.ts",
  "encoder-worker": "src/node/encoder-worker.ts",
  "runtime-node": "src/runtime/node/runtime.ts",
  "runtime-web": "src/runtime/web.ts",
});
