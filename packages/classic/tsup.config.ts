import { library } from "../../tools/tsup";

export default library({
  index: "src/index.ts",
  node: "src/node.ts",
  "ngram-workspace-node": "src/ngram/node/workspace.ts",
  "ngram-workspace-web": "src/ngram/workspace.ts",
  "ngram-worker": "src/ngram/node/count-worker.ts",
});
