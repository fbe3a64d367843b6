import {
  type BlockStore,
  Checksum,
  type Controls,
  type Corpus,
  CorpusBuilder,
  DataError,
  type IntList,
  ProgressMeter,
  type Source,
  type VocabularyOptions,
} from "@woodchuck/core";
import type { Preprocessor } from "./preprocessor";

/** Tokenizes passages into a corpus of ids held by `store`. Each line is a sentence. */
export async function encodeCorpus(
  passages: Source<string>,
  preprocessor: Preprocessor,
  store: BlockStore,
  options: VocabularyOptions & Controls,
): Promise<{ corpus: Corpus; hash: string }> {
  const builder = new CorpusBuilder(store);
  const checksum = new Checksum();
  const meter = new ProgressMeter(options, "reading", "words");
  let words = 0;
  const addSentence = ({ items, length }: IntList) => {
    for (let at = 0; at < length; at++) builder.add(items[at]);
    builder.endSentence();
    words += length;
  };
  // A string is iterable too, but its characters are not what the caller meant.
  for await (const passage of typeof passages === "string" ? [passages] : passages) {
    if (typeof passage !== "string")
      throw new DataError(`a corpus is made of strings, but this one holds ${typeof passage}`);
    preprocessor.encodeLines(passage, builder.words, checksum, addSentence);
    if (meter.advance(words)) await meter.pause();
    words = 0;
  }
  meter.report();
  preprocessor.forget();
  return { corpus: builder.finish(preprocessor.vocabularyOptions(options)), hash: checksum.toString() };
}
