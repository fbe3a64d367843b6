import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { dataPath, workPath } from "./measure";

/** The path of `wiki`: Wikipedia text as lower-case a–z, with one space for each run of other bytes. */
export function wikiPath(): string {
  const path = workPath("wiki.txt");
  if (existsSync(path)) return path;
  const bytes = gunzipSync(readFileSync(dataPath("enwiki/enwiki.txt.gz"))).toString("latin1");
  const lines = bytes.split("\n").map((line) => line.replace(/[^a-z]+/gi, " ").toLowerCase());
  writeFileSync(path, `${lines.filter((line) => line.trim() !== "").join("\n")}\n`);
  return path;
}
