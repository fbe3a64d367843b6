import { join, relative } from "node:path";
import * as v from "valibot";
import { hashOf, stampOf } from "./fingerprint";
import { readJson, writeJson } from "./run-folder";

/** File times can be this coarse, so a file that is newer may change again and keep its stamp. */
const CLOCK_STEP_MS = 2000;

const entriesSchema = v.array(v.tuple([v.string(), v.object({ hash: v.string(), stamp: v.string() })]));

/** Remembers the hashes of data in the results folder, so that unchanged gigabytes are read once. */
export class HashCache {
  private readonly file: string;
  private readonly entries: Map<string, { hash: string; stamp: string }>;
  private changed = false;

  constructor(private readonly results: string) {
    this.file = join(results, ".hashes.json");
    const saved = readJson<unknown>(this.file);
    this.entries = new Map(v.is(entriesSchema, saved) ? saved : []);
  }

  async of(path: string): Promise<{ hash: string; stamp: string }> {
    const name = relative(this.results, path);
    const { stamp, changedAt } = await stampOf(path);
    const known = this.entries.get(name);
    if (known?.stamp === stamp) return known;
    const settled = Date.now() - changedAt > CLOCK_STEP_MS;
    const entry = { hash: await hashOf(path), stamp };
    if (settled) {
      this.entries.set(name, entry);
      this.changed = true;
    }
    return entry;
  }

  async save(): Promise<void> {
    if (this.changed) await writeJson(this.file, [...this.entries]);
  }
}
