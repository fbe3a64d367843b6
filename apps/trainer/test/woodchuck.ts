import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../bin/woodchuck.js", import.meta.url));

/** Runs the built command. */
export function woodchuck(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    encoding: "utf8",
    ...options,
  });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}

/** The one line that a failing call prints, with its exit status. */
export function failure(args, options = {}) {
  const { status, stdout, stderr } = woodchuck(args, options);
  return `${status} ${stdout}${stderr}`;
}
