import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { relative, sep } from "node:path";
import { FileError } from "@woodchuck/core";
import { extensionOf, fileError, listFiles } from "@woodchuck/core/node";
import { digest } from "./trial";

export const slashed = (path: string) => path.split(sep).join("/");

/** Changes whenever a file at or under `path` does, and takes no reading. */
export async function stampOf(path: string): Promise<{ stamp: string; changedAt: number }> {
  let changedAt = 0;
  const facts = (await listFiles([path])).map((file) => {
    const stats = statSync(file);
    if (!stats.isFile()) throw new FileError(`cannot read ${file} twice: it is not a regular file`);
    changedAt = Math.max(changedAt, stats.ctimeMs);
    return [relative(path, file), stats.size, stats.mtimeMs, stats.ctimeMs];
  });
  return { stamp: digest(facts), changedAt };
}

/** Covers what readers go by: the bytes, a file's extension, and the names within a folder. */
export async function hashOf(path: string): Promise<string> {
  const parts: string[][] = [];
  for (const file of await listFiles([path])) {
    const hash = createHash("sha256");
    try {
      for await (const bytes of createReadStream(file, { highWaterMark: 2 ** 20 }))
        hash.update(bytes as Buffer);
    } catch (error) {
      throw fileError("read", file, error);
    }
    parts.push([slashed(relative(path, file)) || extensionOf(file), hash.digest("hex")]);
  }
  return digest(parts);
}
