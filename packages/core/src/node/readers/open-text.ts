import { displayName, extensionOf } from "../files/input";
import { peek } from "../peek";
import { isKnownHeader, isLikelyHeader } from "../tables/known-header";
import { hasTableExtension } from "../tables/open-table";
import type { ReaderSettings, TextReaderOptions } from "./options";
import { readText } from "./text-chunks";

const LONGEST_FIRST_LINE = 2 ** 16;
const RECORD_START = /^\{\s*"[^"]*"\s*:/;

/** Whether a file's name, or an option, says that it is a table. Its content may still show it to be one. */
export const isTable = (path: string, settings: TextReaderOptions) =>
  settings.textColumn !== undefined || hasTableExtension(path);

/** Opens a file, and tells a table from plain text. A pipe has no name to go by, so the first line counts too. */
export async function openText(
  path: string,
  settings: ReaderSettings,
): Promise<{ tabular: boolean; text: AsyncGenerator<string> }> {
  const text = readText(path, settings);
  if (isTable(path, settings)) return { tabular: true, text };
  if (settings.header === "no") return { tabular: false, text };
  const { head, all } = await peek(text, (chunks) => {
    const start = chunks.join("");
    return start.trimStart().includes("\n") || start.length > LONGEST_FIRST_LINE;
  });
  const [line] = head.join("").trimStart().split("\n", 1);
  const holdsRecords = isRecord(line);
  const tabular = holdsRecords ? extensionOf(path) !== ".txt" : isKnownHeader(line, settings);
  if (!tabular && (holdsRecords || isLikelyHeader(line))) {
    settings.note(
      `${displayName(path)} starts like a table, but is read as plain lines; set \`textColumn\` to read a column`,
    );
  }
  return { tabular, text: all };
}

function isRecord(line: string): boolean {
  if (!RECORD_START.test(line)) return false;
  // Only its start has been read.
  if (line.length > LONGEST_FIRST_LINE / 2) return true;
  try {
    JSON.parse(line);
    return true;
  } catch {
    return false;
  }
}
