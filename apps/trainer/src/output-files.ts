import { statSync } from "node:fs";
import { decodeUtf8, FileError } from "@woodchuck/core";
import { checkOutput, isModelFile, readBytes } from "@woodchuck/core/node";

/** A sort of file that a command writes. */
export interface FileKind {
  /** Ends the sentence "it is not". */
  readonly name: string;
  /** Why such a file could not be opened again under this name, if so. */
  faultOfName(path: string): string | undefined;
  /** Whether the file at `path` is one. */
  matches(path: string): Promise<boolean>;
}

export const MODEL_FILE: FileKind = {
  name: "a model",
  faultOfName: (path) =>
    /\.gz$/i.test(path) ? "a model is not read from a gzip file; choose a name without .gz" : undefined,
  matches: isModelFile,
};

/** Another tool's format, which is told by how the file starts. */
export const foreignFile = (name: string, fitsStart: (start: string) => boolean): FileKind => ({
  name,
  faultOfName: (path) =>
    /\.wck$/i.test(path) ? `.wck is for Woodchuck's own models, and this is ${name}` : undefined,
  matches: async (path) => fitsStart(await startOf(path)),
});

export const WORD2VEC_FILE = foreignFile("a word2vec file", (start) => {
  const [, dim, row] = /^\d+ (\d+)\r?\n[^ \n]+ ([^]*)/.exec(start) ?? [];
  if (row === undefined) return false;
  const isBinary = /[^\P{Cc}\t\r\n]|\ufffd/u.test(row.slice(0, 4096));
  return isBinary || row.split("\n", 1)[0].trim().split(" ").length === Number(dim);
});

export const ARPA_FILE = foreignFile("an ARPA file", (start) => /^\\data\\\s+ngram /m.test(start));

export const TOKENIZER_FILE = foreignFile("a tokenizer.json", (start) =>
  /^\s*\{[^[]*"added_tokens"\s*:\s*\[/.test(start),
);

/** Empty for a file that cannot be read, such as a broken gzip file. */
async function startOf(path: string): Promise<string> {
  try {
    for await (const bytes of readBytes(path)) return decodeUtf8(bytes);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
  }
  return "";
}

/** `checkOutput`, which also keeps a slip of the hand from replacing a file of another kind. */
export async function checkOutputOf(kind: FileKind, path: string, inputs: readonly string[]): Promise<void> {
  await checkOutput(path, inputs);
  const fault = kind.faultOfName(path);
  if (fault) throw new FileError(`cannot write ${path}: ${fault}`);
  if (statSync(path, { throwIfNoEntry: false })?.size && !(await kind.matches(path))) {
    throw new FileError(
      `cannot write ${path}: a file that is not ${kind.name} has that name; remove it, or choose another`,
    );
  }
}
