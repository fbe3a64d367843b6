import { randomUUID } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { FileError } from "@woodchuck/core";
import { fileError } from "@woodchuck/core/node";

export const OWN_FOLDER = ".woodchuck-queue";

/** The folder that `run` and its workers all see, each perhaps at another path. */
export interface SharedFolder {
  readonly root: string;
  /** The same on every machine, since it is kept in the folder. */
  readonly id: string;
  /** For temporary files. */
  readonly scratch: string;
}

export async function openSharedFolder(path: string): Promise<SharedFolder> {
  const root = resolve(path);
  const scratch = join(root, OWN_FOLDER);
  const file = join(scratch, "id");
  try {
    if (!statSync(root).isDirectory()) throw new FileError(`${root} is not a folder`);
    create(scratch, () => mkdirSync(scratch));
    create(file, () => writeFileSync(file, `${randomUUID()}\n`, { flag: "wx" }));
    // Another process may have made the file, and not yet filled it.
    for (let tries = 0; tries < 20; tries++) {
      const id = readFileSync(file, "utf8").trim();
      if (/^[0-9a-f-]{36}$/.test(id)) return { root, id, scratch };
      await sleep(100);
    }
  } catch (error) {
    throw error instanceof FileError ? error : fileError("write", root, error);
  }
  throw new FileError(`${file} is damaged; remove it, and start the workers again`);
}

/** Of several processes that try at once, the first wins. */
function create(path: string, make: () => void): void {
  try {
    make();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    if (lstatSync(path).isSymbolicLink()) throw new FileError(`${path} must not be a link`);
  }
}
