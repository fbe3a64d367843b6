import { getSystemErrorMap } from "node:util";
import { FileError, messageOf, WoodchuckError } from "../../errors";

/** Turns a failed file operation into one line that names the file and the cause. */
export function fileError(action: string, path: string, error: unknown): WoodchuckError {
  if (error instanceof WoodchuckError) return error;
  const { code, errno } = error as NodeJS.ErrnoException;
  const cause = code?.startsWith("Z_")
    ? `it is not a whole gzip file (${messageOf(error)})`
    : code === "EISDIR"
      ? "it is a folder"
      : (getSystemErrorMap().get(errno ?? 0)?.[1] ?? messageOf(error));
  return new FileError(`cannot ${action} ${path}: ${cause}`, { cause: error });
}

/** Runs a file operation, and reports its failure as a `FileError`. */
export async function tryFile<Result>(
  action: string,
  path: string,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw fileError(action, path, error);
  }
}
