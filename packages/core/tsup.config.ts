import { library } from "../../tools/tsup";

export default library({
  index: "src/index.ts",
  node: "src/node.ts",
  "crc32-node": "src/node/crc32.ts",
  "crc32-web": "src/model-file/crc32.ts",
});
