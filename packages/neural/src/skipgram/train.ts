import { platform } from "#platform";
import { DenseWordVectors } from "@woodchuck/classic";
import {
  allFinite,
  type Controls,
  type Corpus,
  DataError,
  diverged,
  indices,
  Random,
  type Resolved,
  resolveOptions,
  runTraining,
  type Source,
  splitNotes,
  type Trainee,
} from "@woodchuck/core";
import { encodeCorpus, noteUnredacted, Preprocessor } from "@woodchuck/text";

import { announce, openBackend } from "../backends/open-backend";
import type { NegativeSampler, TrainingBlock } from "../ops/negative-sampling";
import { chooseSampler } from "./choose-sampler";
import { type SkipgramOptions, skipgramOptions } from "./options";
import { samplingJob } from "./sampling-tables";

type Settings = Resolved<typeof skipgramOptions>;

/** Trains word vectors by skip-gram with negative sampling. `texts` is read once, and each line is a sentence. */
export async function trainSkipgram(
  texts: Source<string>,
  { onProgress, signal, ...given }: SkipgramOptions = {},
): Promise<DenseWordVectors> {
  const settings = resolveOptions(skipgramOptions, given);
  const controls = { onProgress, signal };
  // Opened first, so that a missing backend is known before the text is read.
  const preferred = await openBackend(settings);
  const preprocessor = Preprocessor.fromOptions(settings);
  noteUnredacted(settings, controls);
  const store = platform.createBlockStore();
  try {
    const startPool = () => platform.startEncoderPool(preprocessor, settings.threads ?? platform.cores);
    const corpus = await encodeCorpus(texts, preprocessor, store, { ...settings, ...controls, startPool });
    checkCorpus(corpus, settings);
    const random = new Random(settings.seed);
    const job = samplingJob(
      corpus.vocabulary.counts,
      corpus.wordIds,
      corpus.tokenCount * settings.epochs,
      settings,
      random.uint32(),
    );
    const { backend, sampler } = await chooseSampler(preferred, job, corpus, settings);
    announce(backend, controls);
    const matrix = await fit(corpus, sampler, random, { ...settings, ...controls });
    const { options, notes } = splitNotes(settings);
    return new DenseWordVectors(corpus.vocabulary, matrix, preprocessor, {
      kind: "skipgram",
      options,
      training: { backend: backend.name, epochs: settings.epochs },
      datasheet: { tokens: corpus.tokenCount, lines: corpus.sentenceCount, hash: corpus.hash, ...notes },
    });
  } finally {
    store.close();
  }
}

function checkCorpus({ tokenCount, sentenceCount, vocabulary }: Corpus, { minCount }: Settings): void {
  if (tokenCount === 0) throw new DataError("the text has no words");
  if (vocabulary.size < 2) {
    throw new DataError(
      `fewer than two words occur ${minCount} times or more; add text or lower \`minCount\``,
    );
  }
  if (tokenCount === sentenceCount)
    throw new DataError(
      "every line has one word, but vectors are learned from a word's neighbours on its line",
    );
}

/** Trains `sampler` and disposes of it. */
async function fit(
  corpus: Corpus,
  sampler: NegativeSampler,
  random: Random,
  { epochs, learningRate, onProgress, signal }: Settings & Controls,
): Promise<Float32Array> {
  // A new order each epoch keeps a corpus sorted by topic or date from leaving its end on the vectors.
  function* blocksOf(epoch: number): Generator<TrainingBlock> {
    for (const [done, index] of random.shuffle(indices(corpus.blockCount)).entries()) {
      const progress = (epoch - 1 + done / corpus.blockCount) / epochs;
      yield { ids: corpus.block(index), seed: random.uint32(), rate: learningRate * (1 - progress) };
    }
  }
  const trainee: Trainee = {
    unit: "words",
    unitsPerEpoch: corpus.tokenCount,
    async runEpoch(epoch, meter) {
      await sampler.train(blocksOf(epoch), async (blockCount) => {
        if (meter.advance((blockCount * corpus.tokenCount) / corpus.blockCount)) await meter.pause();
      });
      return undefined;
    },
  };
  try {
    await runTraining(trainee, { stage: "training", epochs, onProgress, signal });
    const matrix = await sampler.read("inputs");
    if (!allFinite(matrix)) throw diverged();
    return matrix;
  } finally {
    await sampler.dispose();
  }
}
