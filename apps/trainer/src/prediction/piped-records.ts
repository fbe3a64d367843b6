import { once } from "node:events";

const RECORD_START = /^\ufeff?\s*\{\s*"[^"\n]*"\s*:/;

/** Whether standard input starts as JSON Lines do. It consumes nothing. */
export async function stdinHoldsRecords(): Promise<boolean> {
  const { stdin } = process;
  if (stdin.isTTY) return false;
  // A failure to read is reported by the reader that follows.
  await once(stdin, "readable").catch(() => undefined);
  if (stdin.readableLength === 0) return false;
  const head = stdin.read() as Buffer;
  stdin.unshift(head);
  return RECORD_START.test(head.toString("utf8", 0, 1024));
}
