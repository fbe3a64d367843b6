import { platform } from "#platform";
import { encodeLanguageCorpus, type LanguageCorpus } from "@woodchuck/classic";
import {
  type BlockStore,
  checkControls,
  type Controls,
  LimitError,
  runSteps,
  type Source,
  splitNotes,
  type StepTrainee,
} from "@woodchuck/core";
import { checkCorpus } from "@woodchuck/text";
import { announce, openBackend } from "../backends/open-backend";
import type { TensorOps } from "../ops/tensor-ops";
import { type Architecture, parameterCount } from "./architecture";
import { chooseBackend } from "./choose-backend";
import { type Appetite, checkSettings, descentFor } from "./defaults";
import { fingerprintOf } from "./fingerprint";
import { heldOutLoss, readHeldOut } from "./held-out";
import { type BatchShape, Learner } from "./learner";
import { NeuralLanguageModel } from "./model";
import { DEFAULT_VOCAB_SIZE, type NetworkControls, type NetworkSettings } from "./options";
import { sampleLoss } from "./sample-loss";
import { tokensIn } from "./training-text";

/** What sets one kind of neural language model apart. */
export interface NetworkKind {
  readonly kind: string;
  readonly appetite: Appetite;
  /** Checks a shape, which may come from a file, and builds it. */
  architectureOf(this: void, shape: object, words: number): Architecture;
  /** Fills in the kind's own options for a text of this length. */
  plan(tokens: number): { shape: object; batch: BatchShape; batchOptions: object };
}

/** A checkpoint holds up to four numbers for each, and must fit in a model file. */
const MAX_PARAMETERS = 130e6;
const MAX_TOKENS_PER_STEP = 2 ** 16;

/** Where and how a run is kept changes nothing in the model, and a word list is in the model already. */
const UNRECORDED = {
  threads: undefined,
  backend: undefined,
  kernels: undefined,
  checkpointInterval: undefined,
  vocabulary: undefined,
};

export async function trainNetwork(
  network: NetworkKind,
  passages: Source<string>,
  settings: NetworkSettings,
  { dev, ...controls }: NetworkControls,
): Promise<NeuralLanguageModel> {
  checkCorpus("the training text", passages);
  if (dev !== undefined) checkCorpus("`dev`", dev);
  checkControls(controls);
  checkSettings(settings, dev);
  // Opened first, so that a missing backend is known before the text is read.
  const asked = await openBackend(settings);
  const threads = settings.threads ?? platform.cores;
  const store = platform.createBlockStore();
  try {
    const text = await readText(passages, store, { ...settings, threads }, controls);
    const { vocabulary, corpus } = text;
    const heldOut = dev === undefined ? undefined : await readHeldOut(dev, vocabulary, controls);
    const { shape, batch, architecture, tokensPerStep, chosen } = planRun(network, text, settings);
    const { kind, architectureOf } = network;
    const { options, notes } = splitNotes({ ...chosen, ...vocabulary.options, ...UNRECORDED });
    const datasheet = {
      tokens: corpus.tokenCount,
      sentences: corpus.sentenceCount,
      hash: corpus.hash,
      ...notes,
    };
    const createLearner = (ops: TensorOps) => new Learner(ops, architecture, text, batch, chosen);
    const samples = chosen.softmax === "sampled" ? chosen.samples : undefined;
    const job = { architecture, tokens: tokensIn(text), tokensPerStep, epochs: chosen.epochs, samples };
    const backend = await chooseBackend(asked, { ...job, createLearner }, settings);
    announce(backend, controls);

    const ops = await backend.tensorOps(threads);
    try {
      const learner = createLearner(ops);
      const trainee: StepTrainee<NeuralLanguageModel> = {
        learner,
        unit: "tokens",
        unitsPerStep: tokensPerStep,
        guessingLoss: Math.log(vocabulary.size),
        sampleLoss: sampleLoss(learner.network, text),
        provenance: { kind, options },
        fingerprint: fingerprintOf(text, heldOut, options),
        devLoss: heldOut && heldOutLoss(learner.network, heldOut, vocabulary),
        save(weights, { epochs, devLoss }) {
          const tokens = vocabulary.toSaved();
          const figures = devLoss === undefined ? {} : { devPerplexity: Math.exp(devLoss) };
          return {
            structure: kind,
            provenance: { kind, options, training: { backend: backend.name, epochs, ...figures }, datasheet },
            settings: { ...tokens.settings, shape },
            arrays: { ...tokens.arrays, ...weights },
          };
        },
        open: (saved) => new NeuralLanguageModel(saved, architectureOf),
      };
      return await runSteps(trainee, { ...chosen, ...controls, stage: "training" });
    } finally {
      ops.dispose();
    }
  } finally {
    store.close();
  }
}

async function readText(
  passages: Source<string>,
  store: BlockStore,
  settings: NetworkSettings & { threads: number },
  { onProgress, signal }: Controls,
): Promise<LanguageCorpus> {
  const isCapped = settings.vocabSize === undefined && !settings.vocabulary;
  const text = await encodeLanguageCorpus(passages, store, {
    ...settings,
    ...(isCapped && { vocabSize: DEFAULT_VOCAB_SIZE }),
    onProgress,
    signal,
    startPool: (preprocessor) => platform.startEncoderPool(preprocessor, settings.threads),
  });
  if (
    isCapped &&
    text.corpus.wordIds.length > text.vocabulary.size &&
    text.vocabulary.size > DEFAULT_VOCAB_SIZE
  ) {
    const message = `only the ${DEFAULT_VOCAB_SIZE} most frequent words are kept; \`vocabSize\` changes that`;
    onProgress?.({ type: "note", message });
  }
  return text;
}

/** Settles every option, and refuses sizes past the limits. */
function planRun(network: NetworkKind, text: LanguageCorpus, settings: NetworkSettings) {
  const [tokens, words] = [tokensIn(text), text.vocabulary.size];
  const { shape, batch, batchOptions } = network.plan(tokens);
  const architecture = network.architectureOf(shape, words);
  const [parameters, tokensPerStep] = [parameterCount(architecture), batch.streams * batch.steps];
  if (parameters > MAX_PARAMETERS) {
    throw new LimitError(
      `the model would have ${parameters} weights, and the limit is ${MAX_PARAMETERS}; lower \`dim\`, \`units\` or \`vocabSize\``,
    );
  }
  if (tokensPerStep > MAX_TOKENS_PER_STEP) {
    const factors = Object.keys(batchOptions).map((name) => `\`${name}\``);
    throw new LimitError(
      `a step would have ${tokensPerStep} tokens, and the limit is ${MAX_TOKENS_PER_STEP}; lower ${factors.join(" or ")}`,
    );
  }
  const descent = descentFor(settings, network.appetite, { tokens, words, parameters, tokensPerStep });
  const chosen = { ...settings, ...shape, ...batchOptions, ...descent };
  return { shape, batch, architecture, tokensPerStep, chosen };
}
