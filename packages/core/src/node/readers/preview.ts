import { DataError } from "../../errors";
import { readBytes } from "../files/input";
import { peek } from "../peek";
import { readText, type TextOptions } from "./text-chunks";

const PREVIEW_LENGTH = 2 ** 16;

export interface Preview {
  /** The first lines. Only a line that is the sole one may be cut short. */
  readonly lines: readonly string[];
  /** The whole file, for the `bytes` option of its reader, since a pipe cannot be opened twice. */
  readonly bytes: AsyncGenerator<Uint8Array>;
}

/** Reads the start of a file, to find its format. With `hurry` it takes what has come, as a person types. */
export async function previewText(path: string, options: TextOptions, hurry = false): Promise<Preview> {
  const enough = (chunks: Uint8Array[]) =>
    chunks.reduce((sum, { length }) => sum + length, 0) >= (hurry ? 1 : PREVIEW_LENGTH);
  const { head, complete, all } = await peek(readBytes(path), enough);
  async function* start() {
    yield* await Promise.resolve(head);
  }
  let text = "";
  try {
    for await (const chunk of readText(path, { ...options, bytes: start() }))
      if ((text += chunk).length >= PREVIEW_LENGTH) break;
  } catch (error) {
    // The start may end inside a character. A real fault is met again by the reader.
    if (!(error instanceof DataError) || complete || text === "") throw error;
  }
  const cut = complete && text.length < PREVIEW_LENGTH ? -1 : text.lastIndexOf("\n");
  return { lines: (cut < 0 ? text : text.slice(0, cut)).split("\n"), bytes: all };
}
