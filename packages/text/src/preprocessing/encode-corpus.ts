import {
  type BlockStore,
  type Controls,
  type Corpus,
  CorpusBuilder,
  ProgressMeter,
  type Source,
  type VocabularyOptions,
} from "@woodchuck/core";
import { type EncoderPool, ParallelEncoder } from "./parallel-encoder";
import { checkedPassages } from "./passages";
import type { Preprocessor } from "./preprocessor";

/** Threads start only once this much text has shown that the corpus is large enough to repay them. */
const LENGTH_BEFORE_THREADS = 2 ** 21;

export interface EncodingOptions extends VocabularyOptions, Controls {
  /** Chooses `minCount` once the number of tokens is known. */
  minCountFor?: (tokens: number) => number;
  /** Gives threads to tokenize on. The corpus is the same with them and without. */
  startPool?: (preprocessor: Preprocessor) => Promise<EncoderPool | undefined>;
}

/** Tokenizes passages into a corpus of ids held by `store`. Each line is a sentence. */
export async function encodeCorpus(
  passages: Source<string>,
  preprocessor: Preprocessor,
  store: BlockStore,
  options: EncodingOptions,
): Promise<Corpus> {
  const builder = new CorpusBuilder(store);
  await fillCorpus(builder, passages, preprocessor, options);
  return finishCorpus(builder, preprocessor, options);
}

export async function fillCorpus(
  builder: CorpusBuilder,
  passages: Source<string>,
  preprocessor: Preprocessor,
  options: EncodingOptions,
): Promise<void> {
  const meter = new ProgressMeter(options, "reading", "words");
  let { startPool } = options;
  let parallel: ParallelEncoder | undefined;
  let length = 0;
  try {
    for await (const passage of checkedPassages(passages)) {
      const before = builder.tokenCount;
      if (parallel) await parallel.add(passage);
      else builder.add(preprocessor.encodeLines(passage, builder.words).view());
      if (meter.advance(builder.tokenCount - before)) await meter.pause();
      if (startPool && (length += passage.length) > LENGTH_BEFORE_THREADS) {
        const pool = await startPool(preprocessor);
        parallel = pool && new ParallelEncoder(pool, builder);
        startPool = undefined;
      }
    }
    const before = builder.tokenCount;
    await parallel?.finish();
    meter.advance(builder.tokenCount - before);
  } finally {
    await parallel?.pool.close();
  }
  meter.report();
  preprocessor.forget();
}

export function finishCorpus(
  builder: CorpusBuilder,
  preprocessor: Preprocessor,
  options: EncodingOptions,
): Corpus {
  const minCount = options.minCountFor?.(builder.tokenCount) ?? options.minCount;
  return builder.finish(preprocessor.vocabularyOptions({ ...options, minCount }));
}
