import { extensionOf } from "@woodchuck/core/node";
import type { TaggedFormat } from "./options";

const JSON_START = /^\s*(?:\{\s*"[^"]*"\s*:|\[\s*(?:\{\s*"|\[\s*["[]|"(?:[^"\\]|\\.)*"\s*,\s*\{|\]\s*$))/;
const CONLLU_ROW = /^(?:1(?:-\d+)?|0\.1)(?:\t[^\t]*){9}\s*$/;
const SLASHED = /^.+\/[^/]+$/;

export const filled = (lines: readonly string[]) => lines.filter((line) => line.trim() !== "");

/** The share of the items that pass. */
export const shareOf = <Item>(items: readonly Item[], passes: (item: Item) => boolean) =>
  items.filter(passes).length / Math.max(items.length, 1);

/** The format that a file's first lines show. Columns are what is left. */
export function formatOf(path: string, lines: readonly string[]): TaggedFormat {
  const sample = filled(lines).slice(0, 200);
  if (JSON_START.test(sample.slice(0, 5).join("\n")) || extensionOf(path).includes("json")) return "json";
  const rows = sample.filter((line) => !line.startsWith("#"));
  if (CONLLU_ROW.test(rows[0] ?? "") || extensionOf(path) === ".conllu") return "conllu";
  const items = rows.flatMap((line) => line.trim().split(/[ \t]+/));
  return shareOf(items, (item) => SLASHED.test(item)) > 0.7 ? "slash" : "columns";
}
