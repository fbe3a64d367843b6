import { expect, test } from "vitest";
import { SpoolingBlockStore } from "../node/files/spool";
import { Random } from "../random";
import { UNKNOWN } from "../vocabulary/string-table";
import { MemoryBlockStore } from "./block-store";
import { BLOCK_LENGTH, CorpusBuilder, SENTENCE_END } from "./corpus";

test.each([
  ["memory", () => new MemoryBlockStore()],
  ["a temporary file", () => new SpoolingBlockStore(1)],
])("a corpus in %s gives back every frequent word, also of a very long sentence", (_, createStore) => {
  const random = new Random(1);
  const lengths = [3, 2 * BLOCK_LENGTH + 100, BLOCK_LENGTH, ...Array(3000).fill(25)];
  const sentences = lengths.map((length) => Array.from({ length }, () => `w${random.below(50)}`));
  const store = createStore();
  const builder = new CorpusBuilder(store);
  builder.add(Int32Array.of(builder.words.add("rare")));
  for (const sentence of sentences) {
    builder.add(
      Int32Array.from([...sentence.map((word) => builder.words.add(word)), SENTENCE_END, SENTENCE_END]),
    );
  }
  const corpus = builder.finish({ minCount: 2 });
  const blocks = Array.from({ length: corpus.blockCount }, (_, index) => [...corpus.block(index)]);
  store.close();

  const text = blocks
    .flat()
    .filter((id) => corpus.wordIds[id] !== UNKNOWN)
    .map((id) => (id === SENTENCE_END ? "." : corpus.vocabulary.wordAt(corpus.wordIds[id])));
  expect(text.join(" ")).toBe(sentences.map((words) => `${words.join(" ")} .`).join(" "));
  expect(corpus).toMatchObject({ tokenCount: sentences.flat().length + 1, sentenceCount: sentences.length });
  for (const block of blocks)
    expect(block.at(-1) === SENTENCE_END || block.length === BLOCK_LENGTH).toBe(true);
});
