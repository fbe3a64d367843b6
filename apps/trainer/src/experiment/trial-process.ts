import { WoodchuckError } from "@woodchuck/core";
import type { Reply, Request } from "./local-processes";
import { runTrial } from "./run-trial";

async function answer({ root, trial, threads }: Request): Promise<Reply> {
  try {
    return { outcome: await runTrial(root, trial, { threads }) };
  } catch (error) {
    if (error instanceof WoodchuckError) return { failure: error.message };
    console.error("woodchuck: unexpected failure:", error);
    return { failure: `unexpected failure: ${String(error)}` };
  }
}

process.on("message", (request: Request) => void answer(request).then((reply) => process.send?.(reply)));
// However the parent ends, its end of the channel closes.
process.on("disconnect", () => process.exit());
