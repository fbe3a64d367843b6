import { library } from "../../tools/tsup";

export default library({
  index: "src/index.ts",
  node: "src/node.ts",
  "platform-node": "src/platform/node.ts",
  "platform-web": "src/platform/web.ts",
  "skipgram-worker": "src/ops/wasm/skipgram-worker.ts",
  "glove-worker": "src/glove/worker.ts",
  "tensor-worker": "src/node/tensor-worker.ts",
});
