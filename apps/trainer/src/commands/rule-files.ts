import { LimitError } from "@woodchuck/core";
import { displayName, readLines } from "@woodchuck/core/node";

const MAX_LENGTH = 2 ** 22;

/** A file of rules as one string, with each line at its own number. */
export async function readRuleFile(path: string): Promise<string> {
  const lines: string[] = [];
  let length = 0;
  for await (const { text, line } of readLines(path)) {
    lines[line - 1] = text;
    if ((length += text.length) > MAX_LENGTH)
      throw new LimitError(
        `${displayName(path)} has over ${MAX_LENGTH} characters, too many for a file of rules`,
      );
  }
  return lines.join("\n");
}
