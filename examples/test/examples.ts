import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

export const TSX = ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href];

const command = (name, args) => [...TSX, fileURLToPath(new URL(`../${name}`, import.meta.url)), ...args];

/** What an example prints. */
export function runExample(name, args = [], cwd = undefined) {
  const { status, stdout, stderr } = spawnSync(process.execPath, command(name, args), {
    encoding: "utf8",
    cwd,
  });
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

/** Starts an example that serves, on a free port. */
export async function startExample(name) {
  const env = { ...process.env, PORT: "0" };
  const child = spawn(process.execPath, command(name, []), { env, stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(child.stdout), "line");
  return { url: line.match(/http:\S+/)[0], stop: () => child.kill() };
}
