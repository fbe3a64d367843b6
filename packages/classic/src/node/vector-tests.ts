import { type Controls, DataError } from "@woodchuck/core";
import { displayName, readLines } from "@woodchuck/core/node";
import type { Analogy } from "../vectors/analogy-evaluation";
import type { WordPair } from "../vectors/similarity-evaluation";

export type VectorTest =
  { type: "similarity"; pairs: WordPair[] } | { type: "analogy"; analogies: Analogy[] };

const MAX_HEADINGS = 4;
/** The heading of the score among the ten columns of SimLex-999 as its authors publish it. */
const SIMLEX_SCORE = "SimLex999";
const SCORE = /^[+-]?\d*[.,]?\d+$/;

/** Reads rows of two words and a score, or of the four words of an analogy. `#` starts a comment, and `:` a section. */
export async function readVectorTest(
  path: string,
  { onProgress, ...options }: Controls & { encoding?: string } = {},
): Promise<VectorTest> {
  const name = displayName(path);
  const pairs: WordPair[] = [];
  const analogies: Analogy[] = [];
  let headings = 0;
  let scoreColumn: number | undefined;
  let section: [] | [string] = [];
  for await (const { text, line } of readLines(path, options)) {
    const separator = ["\t", ";", "|", ","].find((candidate) => text.includes(candidate)) ?? " ";
    const fields = text
      .split(separator)
      .map((field) => field.trim().replace(/^"(.*)"$/, "$1"))
      .filter(Boolean);
    if (/^:(\s|$)/.test(fields[0] ?? "")) section = [fields.join(" ").slice(1).trim()];
    if (fields.length === 0 || /^(#|:)(\s|$)/.test(fields[0])) continue;
    if (pairs.length === 0 && fields.indexOf(SIMLEX_SCORE) > 1) {
      scoreColumn = fields.indexOf(SIMLEX_SCORE);
      continue;
    }
    if (scoreColumn && fields.length > scoreColumn) fields.splice(2, Infinity, fields[scoreColumn]);
    const [a, b, c, d] = fields;
    const isPair = fields.length === 3 && SCORE.test(c);
    // Before the first pair, a title of four words reads as an analogy.
    if (isPair && pairs.length === 0 && analogies.length + headings <= MAX_HEADINGS)
      headings += analogies.splice(0).length;
    if (isPair && analogies.length === 0) pairs.push({ a, b, score: Number(c.replace(",", ".")) });
    else if (fields.length === 4 && pairs.length === 0 && !SCORE.test(d) && !SCORE.test(c))
      analogies.push([a, b, c, d, ...section]);
    else if (pairs.length + analogies.length > 1 || ++headings > MAX_HEADINGS) {
      throw new DataError(
        `${name}, line ${line}: expected two words and a score on every line, or four words`,
      );
    }
  }
  if (pairs.length + analogies.length === 0) throw new DataError(`${name} has no word pairs or analogies`);
  const skipped =
    headings === 1 ? "1 line at the top as a heading" : `${headings} lines at the top as headings`;
  if (headings > 0) onProgress?.({ type: "note", message: `${name}: took ${skipped}` });
  return pairs.length > 0 ? { type: "similarity", pairs } : { type: "analogy", analogies };
}
