import { OptionError, WoodchuckError } from "@woodchuck/core";
import { withFlags } from "../flags";
import { printable } from "./output";

/** Prints a failure as one line, and sets the exit status. A fault in Woodchuck itself keeps its stack. */
export function reportFailure(error: unknown): void {
  if (error instanceof WoodchuckError) console.error(`woodchuck: ${printable(withFlags(error.message))}`);
  else console.error("woodchuck: unexpected failure:", error);
  process.exitCode = error instanceof OptionError ? 2 : 1;
}
