// Runs language-models.yaml on a text: npx tsx examples/language-models.ts [corpus.txt]
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { sentencesSince } from "./data";

const FOLDER = "demo/language-models";
const [path] = process.argv.slice(2);
const lines = path ? readFileSync(path, "utf8").split("\n") : sentencesSince(2009);

mkdirSync(FOLDER, { recursive: true });
for (const [part, from, to] of [
  ["train", 0, 0.8],
  ["dev", 0.8, 0.9],
  ["test", 0.9, 1],
] as const)
  writeFileSync(`${FOLDER}/${part}.txt`, lines.slice(from * lines.length, to * lines.length).join("\n"));
copyFileSync(new URL("language-models.yaml", import.meta.url), `${FOLDER}/experiment.yaml`);

console.log(`$ npx woodchuck run ${FOLDER}/experiment.yaml`);
const bin = fileURLToPath(import.meta.resolve("woodchuck/bin/woodchuck.js"));
process.exitCode =
  spawnSync(process.execPath, [bin, "run", `${FOLDER}/experiment.yaml`], { stdio: "inherit" }).status ?? 1;
