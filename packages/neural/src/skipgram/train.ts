import type { DenseWordVectors } from "@woodchuck/classic";
import type { Source } from "@woodchuck/core";
import type { Word2vecOptions } from "../word2vec/options";
import { trainWord2vec } from "../word2vec/train";

/** Trains word vectors by skip-gram with negative sampling. `texts` is read once, and each line is a sentence. */
export function trainSkipgram(
  texts: Source<string>,
  options: Word2vecOptions = {},
): Promise<DenseWordVectors> {
  return trainWord2vec("skipgram", texts, options);
}
