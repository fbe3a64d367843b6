import { library } from "../../tools/tsup";

export default library({
  index: "src/index.ts",
  "snowball-node": "src/stems/node/library.ts",
  "snowball-web": "src/stems/library.ts",
});
