import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** Whether a test can run. With `WOODCHUCK_TEST_ALL` set, a missing need fails instead of skipping. */
export function needs(what: string, present: boolean): boolean {
  if (!present && process.env.WOODCHUCK_TEST_ALL) throw new Error(`These tests need ${what}.`);
  return present;
}

export const hasData = () => needs("WOODCHUCK_DATA", Boolean(process.env.WOODCHUCK_DATA));

export const dataPath = (name: string) => join(process.env.WOODCHUCK_DATA ?? "", name);

/** A folder that is removed after the calling test file. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "woodchuck-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);
  const write = (name: string, content: string | Uint8Array) => {
    writeFileSync(path(name), content);
    return path(name);
  };
  return { folder, path, write };
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
