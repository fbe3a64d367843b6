import { library } from "../../tools/tsup";

export default library({
  index: "src/index.ts",
  node: "src/node.ts",
  "encoder-worker": "src/node/encoder-worker.ts",
  "snowball-node": "src/stems/node/library.ts",
  "snowball-web": "src/stems/library.ts",
});
