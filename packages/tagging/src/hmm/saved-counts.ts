import { type Arrays, ModelFileError, packNumbers, unpackNumbers } from "@woodchuck/core";
import { CountTable } from "./count-table";
import type { HmmCounts } from "./counts";
import { MOST_WORD_STATES } from "./options";

const damaged = () => new ModelFileError("the HMM's counts are damaged");

/** Nearly every number is small, and takes one byte. */
export function countsToArrays({ wordTags, wordStates, bigrams, trigrams }: HmmCounts): Arrays {
  return {
    ...tableToArrays("wordTags", wordTags),
    ...tableToArrays("bigrams", bigrams),
    ...tableToArrays("trigrams", trigrams),
    "wordStates.words": packNumbers(wordStates.words),
    "wordStates.tags": packNumbers(wordStates.tags),
  };
}

export function countsFromArrays(arrays: Arrays, wordCount: number, tagCount: number): HmmCounts {
  const wordTags = tableFromArrays(arrays, "wordTags", wordCount, tagCount);
  if (wordTags.totals.includes(0)) throw damaged();
  const words = unpackNumbers(arrays, "wordStates.words");
  const tags = unpackNumbers(arrays, "wordStates.tags");
  if (words.length !== tags.length || words.length > MOST_WORD_STATES) throw damaged();
  if (words.some((word, state) => word >= wordCount || wordTags.cellAt(word, tags[state]) < 0))
    throw damaged();
  const side = tagCount + words.length + 1;
  const bigrams = tableFromArrays(arrays, "bigrams", side, side);
  const trigrams = tableFromArrays(arrays, "trigrams", bigrams.cellCount, side);
  return { wordTags, wordStates: { words, tags }, bigrams, trigrams };
}

function tableToArrays(name: string, table: CountTable): Arrays {
  return {
    [`${name}.widths`]: packNumbers(table.starts.subarray(1).map((_, row) => table.widthOf(row))),
    [`${name}.columns`]: packNumbers(table.columns),
    [`${name}.counts`]: packNumbers(table.counts),
  };
}

function tableFromArrays(arrays: Arrays, name: string, rowCount: number, columnCount: number): CountTable {
  const [widths, columns, counts] = ["widths", "columns", "counts"].map((part) =>
    unpackNumbers(arrays, `${name}.${part}`),
  );
  if (widths.length !== rowCount || counts.length !== columns.length || counts.includes(0)) throw damaged();
  const starts = new Int32Array(rowCount + 1);
  for (let row = 0; row < rowCount; row++) {
    const end = starts[row] + widths[row];
    if (end > columns.length) throw damaged();
    for (let cell = starts[row], previous = -1; cell < end; previous = columns[cell++])
      if (columns[cell] <= previous || columns[cell] >= columnCount) throw damaged();
    starts[row + 1] = end;
  }
  if (starts[rowCount] !== columns.length) throw damaged();
  return new CountTable(starts, columns, counts);
}
