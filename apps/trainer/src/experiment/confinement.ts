import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { FileError } from "@woodchuck/core";
import { listFiles } from "@woodchuck/core/node";
import { checkpointOf } from "./checkpoint";
import { runFolder } from "./run-folder";
import { inputsOf, type Trial } from "./trial";

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== "..";
}

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

/** The schema keeps `..` out of a trial's paths. This keeps links from leading out of `root`. */
export async function checkConfined(root: string, trial: Trial): Promise<void> {
  if (dirname(root) === root) return;
  const inputs = inputsOf(trial).map(({ path }) => join(root, path));
  const realRoot = realpathSync(nearestExisting(root));
  const check = (path: string) => {
    if (!isWithin(realRoot, realpathSync(nearestExisting(path))))
      throw new FileError(`${path} leads out of ${root}, through a link`);
  };
  const folder = runFolder(root, trial);
  [folder, checkpointOf(folder), ...inputs].forEach(check);
  (await listFiles(existsSync(folder) ? [folder, ...inputs] : inputs)).forEach(check);
}
