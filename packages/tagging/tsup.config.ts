import { library } from "../../tools/tsup";

export default library({ index: "src/index.ts", node: "src/node.ts" });
