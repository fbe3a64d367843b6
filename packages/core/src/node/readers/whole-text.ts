import { LimitError } from "../../errors";
import { displayName } from "../files/input";
import { readText, type TextOptions } from "./text-chunks";

const MAX_LENGTH = 2 ** 28;

/** Reads a file that is parsed as a whole, such as a grammar. Every kind of line end becomes `\n`. */
export function readWholeText(path: string, options: TextOptions = {}): Promise<string> {
  return joinChunks(readText(path, options), displayName(path));
}

export async function joinChunks(chunks: AsyncIterable<string>, name: string): Promise<string> {
  let text = "";
  for await (const chunk of chunks) {
    text += chunk;
    if (text.length > MAX_LENGTH) throw new LimitError(`${name} has over ${MAX_LENGTH} characters`);
  }
  return text;
}
