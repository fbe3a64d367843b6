import { randomUUID } from "node:crypto";
import { rmSync, type Stats } from "node:fs";
import { access, constants, type FileHandle, open, realpath, rename, stat } from "node:fs/promises";
import { dirname, join } from "node:path";

import { FileError } from "../../errors";
import type { Source } from "../../models";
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

/** Writes a whole file or nothing, from its bytes or from a stream of them. */
export async function writeOutput(path: string, content: Uint8Array | Source<Uint8Array>): Promise<void> {
  await writeAtomically(path, async (file) => {
    for await (const bytes of ArrayBuffer.isView(content) ? [content] : content)
      await tryFile("write", path, () => file.writeFile(bytes));
  });
}

/**
 * Has `fill` write a draft, which then takes the place of `path`. Whatever fails, and on Ctrl-C too,
 * the draft is removed and an earlier file stays as it was. Libraries for this take no streams.
 */
export async function writeAtomically(
  path: string,
  fill: (file: FileHandle) => Promise<void>,
): Promise<void> {
  await checkOutput(path);
  const { onExit } = await import("signal-exit");
  const target = await realpath(path).catch(() => path);
  const earlier = await stat(target).catch(() => undefined);
  const draft = join(dirname(target), `.woodchuck-${randomUUID()}`);
  const discard = () => rmSync(draft, { force: true });
  const stopWatching = onExit(discard);
  let file: FileHandle | undefined;
  try {
    const opened = (file = await tryFile("write", path, () => open(draft, "wx", earlier?.mode)));
    await fill(opened);
    await tryFile("write", path, async () => {
      if (earlier) await keepOwnership(opened, earlier);
      await opened.sync();
      await opened.close();
      await rename(draft, target);
    });
  } finally {
    await file?.close();
    discard();
    stopWatching();
  }
}

/** As far as the user may, and the file system can. */
async function keepOwnership(file: FileHandle, { uid, gid, mode }: Stats): Promise<void> {
  await file.chown(uid, gid).catch(() => undefined);
  await file.chmod(mode).catch(() => undefined);
}
