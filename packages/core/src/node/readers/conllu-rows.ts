import { quote } from "../../errors";

const CONLLU_FIELDS = 10;

/** The words of a multiword token, as `slice` takes them. */
export interface WordRange {
  readonly start: number;
  readonly end: number;
}

/** Checks a row of CoNLL-U that should be word number `expected` or lead up to it, and says what it is. */
export function classifyConlluRow(
  id: string,
  fieldCount: number,
  expected: number,
  fault: (message: string) => Error,
): "word" | "empty node" | WordRange {
  if (fieldCount !== CONLLU_FIELDS)
    throw fault(
      `CoNLL-U has ${CONLLU_FIELDS} fields with tabs between them, and this line has ${fieldCount}`,
    );
  if (id === String(expected)) return "word";
  if (/^\d+\.\d+$/.test(id)) return "empty node";
  if (!/^\d+-\d+$/.test(id)) {
    const hint = id === "1" ? "; put a blank line between sentences" : "";
    throw fault(`expected word ${expected}, not ${quote(id)}${hint}`);
  }
  const [first, last] = id.split("-").map(Number);
  if (first !== expected || last < first)
    throw fault(`the range ${id} does not run on from word ${expected}`);
  return { start: first - 1, end: last };
}
