import { LimitError } from "../../errors";
import { displayName } from "../files/input";
import { readText } from "./text-chunks";

const MAX_LENGTH = 2 ** 28;

/** Reads a file that is parsed as a whole, such as a grammar. Every kind of line end becomes `\n`. */
export async function readWholeText(
  path: string,
  options: Parameters<typeof readText>[1] = {},
): Promise<string> {
  let text = "";
  for await (const chunk of readText(path, options)) {
    text += chunk;
    if (text.length > MAX_LENGTH)
      throw new LimitError(`${displayName(path)} has over ${MAX_LENGTH} characters`);
  }
  return text;
}
