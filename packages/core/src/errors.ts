/**
 * The base of every error that Woodchuck raises on purpose. A message is one line that names the
 * cause. It writes an option as `camelCase` in backticks, which the command line shows as a flag.
 */
export class WoodchuckError extends Error {
  override name = "WoodchuckError";
}

/** An option or argument is unknown or out of range. */
export class OptionError extends WoodchuckError {
  override name = "OptionError";
}

/** Input data is malformed, ambiguous or too scarce for the job. */
export class DataError extends WoodchuckError {
  override name = "DataError";
}

/** A file cannot be read or written. */
export class FileError extends WoodchuckError {
  override name = "FileError";
}

/** A model file is damaged, too new, or of another kind than expected. */
export class ModelFileError extends WoodchuckError {
  override name = "ModelFileError";
}

/** Input is past a documented limit. */
export class LimitError extends WoodchuckError {
  override name = "LimitError";
}

/** A backend is missing or failed. */
export class BackendError extends WoodchuckError {
  override name = "BackendError";
}

/** Training broke down, and gave no model. */
export class TrainingError extends WoodchuckError {
  override name = "TrainingError";
}

/** Shows a piece of the user's text in a message: quoted, escaped and short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text);
}

/** Shows the first few of a list of the user's strings in a message. */
export function quoteList(texts: readonly string[]): string {
  return texts.slice(0, 12).map(quote).join(", ") + (texts.length > 12 ? ", ..." : "");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
