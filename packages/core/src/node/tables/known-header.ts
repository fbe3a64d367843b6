import { namesOf, type ReaderSettings } from "../readers/options";
import { parseCells } from "./cell-parser";
import { nameKey } from "./column-names";
import { CANDIDATES } from "./delimiter";

/** Whether a line is plainly the header of a table with the text columns that training had. */
export function isKnownHeader(line: string, { preferredColumns, header }: ReaderSettings): boolean {
  const texts = namesOf(preferredColumns?.text);
  // The columns of a table without a header are remembered by number.
  if (header === "no" || texts.every((name) => /^\d+$/.test(name))) return false;
  const all = [...texts, ...namesOf(preferredColumns?.label)];
  return CANDIDATES.some((delimiter) => {
    const [cells = []] = parseCells(`${line}\n`, delimiter, true).rows;
    const keys = new Set(cells.map(nameKey));
    const has = (name: string) => keys.has(nameKey(name));
    // "Text, please" is a sentence, though it has the name of a column before its comma.
    const spaced = cells.some((cell) => cell.startsWith(" "));
    return cells.length > 1 && texts.every(has) && (!spaced || all.filter(has).length > 1);
  });
}
