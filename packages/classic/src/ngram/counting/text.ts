import { type Corpus, SENTENCE_END, type TokenVocabulary } from "@woodchuck/core";
import type { Column, Shelf, Shelved } from "../../sorting/shelf";

const BLOCK_LENGTH = 2 ** 16;

/** A corpus as blocks of the vocabulary's ids, each sentence between `<s>` and `</s>`. A block lasts until the next. */
export function* markedBlocks(corpus: Corpus, vocabulary: TokenVocabulary): Generator<Int32Array, void> {
  const { startId, endId } = vocabulary;
  const { wordIds } = corpus;
  let marked = new Int32Array(0);
  let inSentence = false;
  for (let index = 0; index < corpus.blockCount; index++) {
    const block = corpus.block(index);
    if (marked.length < 2 * block.length) marked = new Int32Array(2 * block.length);
    let length = 0;
    for (let at = 0; at < block.length; at++) {
      if (!inSentence) marked[length++] = startId;
      inSentence = block[at] !== SENTENCE_END;
      marked[length++] = inSentence ? wordIds[block[at]] : endId;
    }
    yield marked.subarray(0, length);
  }
}

/**
 * Stores text for the counting threads, and counts each token. Blocks overlap, so that each holds
 * whole windows: those that start from its index 1 to `order` before its end.
 */
export function shelveText(
  marked: Iterable<Int32Array>,
  { size, endId }: TokenVocabulary,
  order: number,
  shelf: Shelf,
): { text: Column; frequencies: Float64Array } {
  const text: Shelved[] = [];
  const frequencies = new Float64Array(size);
  const pending = new Int32Array(BLOCK_LENGTH + order);
  let length = 1;
  for (const block of marked) {
    for (let at = 0; at < block.length; at++) {
      if (length > BLOCK_LENGTH) {
        text.push(shelf.put(pending.subarray(0, length)));
        pending.copyWithin(0, length - order, length);
        length = order;
      }
      frequencies[(pending[length++] = block[at])]++;
    }
  }
  text.push(shelf.put(pending.fill(endId, length).subarray(0, length + order - 1)));
  return { text, frequencies };
}
