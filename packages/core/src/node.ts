export { fileError } from "./node/files/file-error";
export {
  displayName,
  extensionOf,
  isFolder,
  listFiles,
  listFolder,
  readBytes,
  STDIN,
} from "./node/files/input";
export { isModelFile, readModel, saveModel } from "./node/files/models";
export { checkOutput, writeOutput } from "./node/files/output";
export { openNamelessFile, SpoolingBlockStore } from "./node/files/spool";
export {
  type DocumentBatch,
  type DocumentReaderOptions,
  readDocuments,
} from "./node/readers/document-batches";
export { type Cells, readCells } from "./node/readers/cells";
export { readExamples } from "./node/readers/examples";
export {
  type ColumnNames,
  type ExampleReaderOptions,
  exampleReaderOptions,
  type TextReaderOptions,
  textReaderOptions,
} from "./node/readers/options";
export { readLexicon } from "./node/readers/lexicon";
export { readJsonRecords } from "./node/readers/json-records";
export { oneByOne } from "./node/readers/one-by-one";
export { type Preview, previewText } from "./node/readers/preview";
export { readLines } from "./node/readers/text-chunks";
export { parseCells } from "./node/tables/cell-parser";
export { isTable } from "./node/readers/open-text";
export { readCorpus, readPlainLines, readTexts } from "./node/readers/texts";
export { csvCell, formulaGuard } from "./node/tables/formulas";
export type { AddedValue } from "./node/tables/row-writers";
export { startWorkerPool } from "./node/threads";
export {
  type ConlluReaderOptions,
  conlluReaderOptions,
  type ConlluSentence,
  type ConlluWord,
  isConlluFile,
  readConllu,
} from "./node/readers/conllu";
export { classifyConlluRow } from "./node/readers/conllu-rows";
export { readWholeText } from "./node/readers/whole-text";
export { peek } from "./node/peek";
