export { loadTagger } from "./node/load";
export { type TaggedColumns, type TaggedReaderOptions, taggedReaderOptions } from "./node/readers/options";
export { readTagged } from "./node/readers/read-tagged";
export { convertTagFile, openRows, rowFormatOf } from "./node/tag-file";
