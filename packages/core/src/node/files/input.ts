import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { extname, join } from "node:path";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { peek } from "../peek";
import { fileError, tryFile } from "./file-error";

/** The path that means standard input. */
export const STDIN = "-";

const CHUNK_BYTES = 2 ** 20;
const GZIP = /\.gz$/i;
// What file managers leave in a folder.
const CLUTTER = /^(\..*|__MACOSX|thumbs\.db|desktop\.ini)$/i;

export const displayName = (path: string) => (path === STDIN ? "standard input" : path);

/** The extension in lower case, ignoring a final `.gz`. */
export const extensionOf = (path: string) => extname(path.replace(GZIP, "")).toLowerCase();

/** Streams a file's bytes, decompressed if its name ends in `.gz` or it starts as gzip does. */
export async function* readBytes(path: string): AsyncGenerator<Uint8Array> {
  try {
    const file: Readable =
      path === STDIN ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
    const { head, all } = await peek(
      file[Symbol.asyncIterator]() as AsyncGenerator<Uint8Array>,
      (chunks) => chunks.length > 0,
    );
    const isGzip = GZIP.test(path) || (head.at(0)?.[0] === 0x1f && head[0][1] === 0x8b);
    // The pipeline's errors reach the reader of its last stream.
    yield* isGzip ? pipeline(all, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : all;
  } catch (error) {
    throw fileError("read", displayName(path), error);
  }
}

export async function isFolder(path: string): Promise<boolean> {
  return path !== STDIN && (await tryFile("read", path, () => stat(path))).isDirectory();
}

/** A folder's entries in name order, without hidden ones. */
export async function listFolder(folder: string): Promise<string[]> {
  const names = await tryFile("read", folder, () => readdir(folder));
  return names
    .filter((name) => !CLUTTER.test(name))
    .sort()
    .map((name) => join(folder, name));
}

/** The files that `paths` name, with each folder replaced by the files under it. */
export async function listFiles(paths: readonly string[]): Promise<string[]> {
  const files: string[][] = [];
  for (const path of paths)
    files.push((await isFolder(path)) ? await listFiles(await listFolder(path)) : [path]);
  return files.flat();
}
