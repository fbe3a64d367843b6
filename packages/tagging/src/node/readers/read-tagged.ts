import type { TaggedSentence } from "@woodchuck/core";
import { isConlluFile, readConllu, readPlainLines } from "@woodchuck/core/node";

/** Streams tagged sentences. Columns are named, or numbered from 1. */
export async function* readTagged(
  path: string,
  { tagColumn = "upos", featureColumns = [] }: { tagColumn?: string; featureColumns?: string | string[] } = {},
): AsyncGenerator<TaggedSentence> {
  if (isConlluFile(path)) {
    for await (const { words } of readConllu(path))
      yield { words: words.map(({ form }) => form), tags: words.map((word) => word[tagColumn as "upos"] ?? "_") };
    return;
  }
  let rows: string[][] = [];
  const column = (index: number) => rows.map((row) => row.at(index) ?? "");
  const sentence = () => ({
    words: column(0),
    tags: column(-1),
    columns: [featureColumns].flat().map((number) => column(Number(number) - 1)),
  });
  for await (const lines of readPlainLines(path))
    for (const line of lines) {
      if (line.trim() !== "") rows.push(line.trim().split(/[ \t]+/));
      else if (rows.length > 0) {
        yield sentence();
        rows = [];
      }
    }
  if (rows.length > 0) yield sentence();
}
