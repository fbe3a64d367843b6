import { extensionOf, formulaGuard } from "@woodchuck/core/node";
import { cellsOf, joinCells, padTo } from "./readers/cells";
import type { Layout } from "./readers/layout";
import { RowParser, type RowSentence } from "./readers/rows";

const ADDED_COLUMN = "predicted_tag";

function withField(line: string, column: number, value: string): string {
  let start = 0;
  for (let passed = 0; passed < column; passed++) start = line.indexOf("\t", start) + 1;
  const end = line.indexOf("\t", start);
  return line.slice(0, start) + value + (end < 0 ? "" : line.slice(end));
}

/**
 * Copies a file that has a word on each row, with new tags. They take the place of the layout's tag column, or
 * follow the last column if it has none. Every other cell and line stays, except that a spreadsheet's formulas
 * become text.
 */
export async function* rewriteRows(
  name: string,
  batches: AsyncIterable<string[]>,
  layout: Layout,
  tagsOf: (sentence: RowSentence) => readonly string[],
): AsyncGenerator<string> {
  const parser = new RowParser(name, layout);
  let waiting: string[] = [];
  let written = 0;
  const isSpreadsheet = ",;".includes(layout.delimiter) || [".csv", ".tsv"].includes(extensionOf(name));
  const guard = isSpreadsheet ? formulaGuard(layout.delimiter) : (line: string) => line;
  const withTag = (line: string, tag: string) => {
    if (layout.tag === undefined && layout.padded)
      return joinCells([...padTo(layout.width, cellsOf(line, layout)), tag], layout);
    if (layout.tag === undefined) return line.trimEnd() + layout.delimiter + joinCells([tag], layout);
    if (layout.conllu) return withField(line, layout.tag, tag);
    const cells = padTo(layout.width, cellsOf(line, layout));
    cells[layout.tag] = tag;
    return joinCells(cells, layout);
  };
  const rewrite = (sentences: RowSentence[], upTo = sentences.at(-1)?.lines.at(-1) ?? written) => {
    const change = (line: number, tag: string) =>
      (waiting[line - written - 1] = withTag(waiting[line - written - 1], tag));
    if (layout.tag === undefined && parser.headerLine > written && upTo > written)
      change(parser.headerLine, ADDED_COLUMN);
    for (const sentence of sentences)
      tagsOf(sentence).forEach((tag, word) => change(sentence.lines[word], tag));
    if (upTo === written) return "";
    const done = waiting.slice(0, upTo - written);
    [waiting, written] = [waiting.slice(upTo - written), upTo];
    return `${done.map(guard).join("\n")}\n`;
  };
  for await (const lines of batches) {
    for (const line of lines) waiting.push(line);
    yield rewrite(parser.read(lines));
  }
  yield rewrite(parser.end(), parser.line);
}
