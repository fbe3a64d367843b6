import { library } from "../../tools/tsup";

export default library({
  index: "src/index.ts",
  node: "src/node.ts",
  "workspace-node": "src/workspace/node/workspace.ts",
  "workspace-web": "src/workspace/workspace.ts",
  "cooccurrence-worker": "src/vectors/cooccurrence/node/count-worker.ts",
  "svd-worker": "src/vectors/lsa/svd/node/worker.ts",
  "ngram-worker": "src/ngram/node/count-worker.ts",
});
