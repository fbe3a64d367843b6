import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { constants, copyFile, link, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { FileError } from "@woodchuck/core";
import { fileError, writeOutput } from "@woodchuck/core/node";
import type { Leaderboard } from "./leaderboard";
import { leaderboardCsv } from "./leaderboard-formats";
import { DRAFT_PREFIX, MODEL, RUNS, writeJson } from "./run-folder";

const MARKER = ".woodchuck-results";
export const BEST = "best";

/** A draft lasts only while a model is saved, so one this old was left by a process that was killed. */
const STALE_MS = 3_600_000;

/** Refuses a folder with files that no experiment put there, since some could be replaced. */
export function checkResultsFolder(results: string): void {
  const stats = existsSync(results) && statSync(results);
  if (
    stats &&
    (!stats.isDirectory() || (readdirSync(results).length > 0 && !existsSync(join(results, MARKER))))
  )
    throw new FileError(
      `cannot write results to ${results}: it holds something else; name a new folder with "results"`,
    );
}

export async function openResultsFolder(results: string): Promise<void> {
  try {
    mkdirSync(results, { recursive: true });
    if (!existsSync(join(results, MARKER)))
      writeFileSync(join(results, MARKER), "woodchuck run writes to this folder.\n");
    for (const folder of [RUNS, BEST].map((name) => join(results, name))) {
      mkdirSync(folder, { recursive: true });
      const drafts = readdirSync(folder).filter((name) => name.startsWith(DRAFT_PREFIX));
      for (const draft of drafts.map((name) => join(folder, name)))
        if (Date.now() - (statSync(draft, { throwIfNoEntry: false })?.ctimeMs ?? Infinity) > STALE_MS)
          await rm(draft, { recursive: true, force: true });
    }
  } catch (error) {
    throw fileError("write", results, error);
  }
}

/** Writes the leaderboard, and gives each winner's model its name. */
export async function saveResults(results: string, leaderboard: Leaderboard): Promise<void> {
  const winners = leaderboard.tables.flatMap(({ rows }) => rows.filter(({ best }) => best));
  await Promise.all([
    writeJson(join(results, "leaderboard.json"), leaderboard),
    writeOutput(join(results, "leaderboard.csv"), Buffer.from(leaderboardCsv(leaderboard))),
    ...winners.map(({ model, run }) =>
      nameModel(join(results, run, MODEL), join(results, BEST), `${model}.wck`),
    ),
  ]);
}

/** A hard link takes no room or time, and unlike a symbolic one can be moved or packed on its own. */
async function nameModel(model: string, folder: string, name: string): Promise<void> {
  const draft = join(folder, `${DRAFT_PREFIX}${crypto.randomUUID()}`);
  try {
    await link(model, draft).catch(() => copyFile(model, draft, constants.COPYFILE_FICLONE));
    await rename(draft, join(folder, name));
  } catch (error) {
    throw fileError("write", join(folder, name), error);
  } finally {
    await rm(draft, { force: true });
  }
}
