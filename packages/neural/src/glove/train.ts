import {
  type CooccurrenceData,
  type CountedText,
  DenseWordVectors,
  learnFromCooccurrences,
} from "@woodchuck/classic";
import {
  allFinite,
  BackendError,
  type BlockStore,
  type Controls,
  DataError,
  diverged,
  ProgressMeter,
  Random,
  resolveOptions,
  runTraining,
  type Trainee,
} from "@woodchuck/core";
import { announce, openBackend } from "../backends/open-backend";
import { wordVectors } from "./combine";
import type { GloveFitter } from "./fitter";
import { Grouping } from "./grouping";
import { defaultEpochs, type GloveOptions, gloveOptions, type GloveSettings } from "./options";
import { TileBuilder, type Tiles } from "./tiles";
import { UnseenPairs } from "./unseen-pairs";

/** Trains word vectors by GloVe. `data` is read once, and each line is a sentence. */
export async function trainGlove(
  data: CooccurrenceData,
  { onProgress, signal, ...given }: GloveOptions = {},
): Promise<DenseWordVectors> {
  const settings = resolveOptions(gloveOptions, given);
  const controls = { onProgress, signal };
  // Opened first, so that a missing backend is known before the text is read.
  if (settings.backend === "webgpu" && settings.kernels === "tuned") throw noGpuKernel();
  const backend = await openBackend(settings);
  const { gloveFitter } = backend;
  if (!gloveFitter) throw noGpuKernel();

  return learnFromCooccurrences(data, settings, controls, async (text) => {
    const { counts, corpus, preprocessor, workspace } = text;
    const { dim, xMax, alpha } = settings;
    const random = new Random(settings.seed);
    const [words, contexts] = [counts.rowCount, counts.columnCount].map(
      (ids) => new Grouping(ids, counts.entryCount),
    );
    const store = workspace.openStore();
    try {
      const tiles = await shuffledPairs(text, [words, contexts], store, random, { ...settings, ...controls });
      const epochs = settings.epochs ?? defaultEpochs(tiles.pairCount);
      const job = {
        wordCount: words.rowCount,
        contextCount: contexts.rowCount,
        dim,
        xMax,
        alpha,
        seed: random.uint32(),
      };
      announce(backend, controls);
      const fitter = await gloveFitter(job, Math.min(workspace.cores, tiles.groups));
      const { vectors, loss } = await fit(fitter, tiles, random, { ...settings, ...controls, epochs });
      const matrix = wordVectors(vectors, words, dim, settings.addContexts && counts.symmetric);
      const training = { backend: backend.name, epochs, pairs: tiles.pairCount, loss };
      return new DenseWordVectors(
        corpus.vocabulary,
        matrix,
        preprocessor,
        text.provenance("glove", training, { epochs }),
      );
    } finally {
      store.close();
    }
  });
}

const noGpuKernel = () =>
  new BackendError("glove has no WebGPU kernel; leave `backend` out to train on the CPU's cores");

async function shuffledPairs(
  { counts, workspace }: CountedText,
  [words, contexts]: Grouping[],
  store: BlockStore,
  random: Random,
  { minCooccurrence, unseenPairs, window, onProgress, signal }: GloveSettings & Controls,
): Promise<Tiles> {
  const scratch = workspace.openStore();
  try {
    const builder = new TileBuilder(words, contexts, scratch);
    const unseen = new UnseenPairs(counts.columnCount, unseenPairs, random);
    // Less than a word at the window's edge counts for.
    const unseenCount = Math.min(0.1, 1 / (window + 2));
    const meter = new ProgressMeter({ onProgress, signal }, "sorting", "pairs", counts.entryCount);
    let kept = 0;
    for (const block of counts.blocks()) {
      kept += builder.addRows(block, minCooccurrence);
      unseen.draw(block, (word, context) => builder.add(word, context, unseenCount));
      if (meter.advance(block.columns.length)) await meter.pause();
    }
    if (kept === 0)
      throw new DataError(`no pair of words has a count of ${minCooccurrence}; lower \`minCooccurrence\``);
    return await builder.finish(
      store,
      random,
      new ProgressMeter({ onProgress, signal }, "shuffling", "pairs"),
    );
  } finally {
    scratch.close();
  }
}

/** Trains `fitter` and disposes of it. The loss is the mean over the pairs of the last epoch. */
async function fit(
  fitter: GloveFitter,
  tiles: Tiles,
  random: Random,
  { epochs, learningRate, onProgress, signal }: GloveSettings & Controls & { epochs: number },
): Promise<{ vectors: Float32Array; loss: number }> {
  let loss = 0;
  const trainee: Trainee = {
    unit: "pairs",
    unitsPerEpoch: tiles.pairCount,
    async runEpoch(_, meter) {
      let sum = 0;
      for (const blocks of tiles.epoch(random)) {
        await fitter.train(blocks, learningRate, async (pairs, blockLoss) => {
          sum += blockLoss;
          if (meter.advance(pairs)) await meter.pause();
        });
      }
      // Threads finish in any order, which would show in the last digits.
      return (loss = Math.fround(sum / tiles.pairCount));
    },
  };
  try {
    await runTraining(trainee, { stage: "training", epochs, onProgress, signal });
    const { vectors } = await fitter.read();
    if (!allFinite(vectors)) throw diverged();
    return { vectors, loss };
  } finally {
    await fitter.dispose();
  }
}
