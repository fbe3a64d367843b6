import { access, constants, stat } from "node:fs/promises";
import { dirname } from "node:path";

import { FileError } from "../../errors";
import { tryFile } from "./file-error";
import { listFiles, STDIN } from "./input";

/** Refuses an output path that cannot be written, or that is one of `inputs`. Call it before long work. */
export async function checkOutput(path: string, inputs: readonly string[] = []): Promise<void> {
  const refusal = (cause: string) => new FileError(`cannot write ${path}: ${cause}`);
  if (path === "" || path === STDIN || /[\\/]$/.test(path)) throw refusal("give the name of a file");
  await tryFile("write", path, () => access(`${dirname(path)}/`, constants.W_OK));
  const existing = await stat(path, { bigint: true }).catch(() => undefined);
  if (!existing) return;
  // An atomic write would replace a device or a pipe with a file.
  if (!existing.isFile())
    throw refusal(existing.isDirectory() ? "it is a folder" : "it is not a regular file");
  await tryFile("write", path, () => access(path, constants.W_OK));
  for (const input of await listFiles(inputs.filter((name) => name !== STDIN))) {
    const { dev, ino } = await stat(input, { bigint: true });
    if (dev === existing.dev && ino === existing.ino) throw refusal("it is one of the inputs");
  }
}

/** Writes a whole file or nothing: whatever fails, an earlier file at `path` stays as it was. */
export async function writeOutput(path: string, bytes: Uint8Array): Promise<void> {
  await checkOutput(path);
  const { default: writeFileAtomic } = await import("write-file-atomic");
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  await tryFile("write", path, () => writeFileAtomic(path, buffer));
}
