import {
  type Controls,
  type Given,
  option,
  resolveOptions,
  SparseMatrixBuilder,
  StringTable,
} from "@woodchuck/core";
import { cooccurrenceOptions } from "../cooccurrence/options";
import { type CooccurrenceData, learnFromCooccurrences } from "../cooccurrence/pipeline";
import { weightedRows } from "../cooccurrence/weighted-rows";
import { SparseWordVectors } from "../sparse-word-vectors";
import { associationOptions, noAssociations, ppmiWeigher } from "./ppmi";
import { keepingStrongest } from "./strongest";

export const ppmiOptions = /* @__PURE__ */ (() => ({
  ...associationOptions(),
  maxContexts: option.integer(500, "the most contexts that a word keeps; 0 keeps all"),
  ...cooccurrenceOptions({ window: 2, windowWeights: "linear", subsample: 0 }),
}))();

export type PpmiOptions = Given<typeof ppmiOptions> & Controls;

/** Trains sparse word vectors, whose values are the positive pointwise mutual information of a word and a context. */
export async function trainPpmi(
  data: CooccurrenceData,
  { onProgress, signal, ...given }: PpmiOptions = {},
): Promise<SparseWordVectors> {
  const settings = resolveOptions(ppmiOptions, given);
  const controls = { onProgress, signal };
  return learnFromCooccurrences(
    data,
    settings,
    controls,
    async ({ counts, contexts, corpus, preprocessor, provenance }) => {
      const weigh = keepingStrongest(ppmiWeigher(counts, settings), settings.maxContexts || Infinity);
      const matrix = new SparseMatrixBuilder();
      for await (const { rowCount, rowStarts, columns, values } of weightedRows(counts, weigh, controls)) {
        for (let row = 0; row < rowCount; row++) {
          for (let at = rowStarts[row]; at < rowStarts[row + 1]; at++) matrix.push(columns[at], values[at]);
          matrix.endRow();
        }
      }
      if (matrix.entryCount === 0) throw noAssociations();
      const names = contexts ?? documentNames(counts.columnCount);
      return new SparseWordVectors(corpus.vocabulary, matrix, names, preprocessor, provenance("ppmi", {}));
    },
  );
}

function documentNames(count: number): StringTable {
  const names = new StringTable();
  for (let document = 1; document <= count; document++) names.add(`document ${document}`);
  return names;
}
