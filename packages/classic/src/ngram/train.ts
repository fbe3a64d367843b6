import { openWorkspace } from "#workspace";
import {
  type Controls,
  DataError,
  IntList,
  resolveOptions,
  type Source,
  splitNotes,
  type TokenVocabulary,
} from "@woodchuck/core";
import { encodeLanguageCorpus } from "../language/vocabulary/language-corpus";
import type { Shelf } from "../sorting/shelf";
import { memoryBytes } from "../workspace/options";
import { noteOverrun } from "../workspace/workspace";
import { countNgrams } from "./counting/count";
import type { Counts, LowerCounts } from "./counting/job";
import { markedBlocks } from "./counting/text";
import { NgramModel } from "./model/ngram-model";
import { PendingTrie } from "./model/pending-trie";
import type { Form } from "./model/trie";
import {
  checkSmoothing,
  type NgramOptions,
  ngramOptions,
  type NgramSettings,
  pruningThresholds,
} from "./options";
import { type Estimates, interpolatedEstimates, stupidEstimates } from "./smoothing/estimate";
import { interpolation } from "./smoothing/interpolation";
import { kneserNey, modifiedKneserNey } from "./smoothing/kneser-ney";
import { addK, maximumLikelihood, type Smoother } from "./smoothing/smoother";

/** The weights have settled long before this much held-out text. */
const MAX_DEV_TOKENS = 500_000;

const LOWER_COUNTS: Record<NgramSettings["smoothing"], LowerCounts> = {
  "modified-kneser-ney": "continuations",
  "kneser-ney": "continuations",
  interpolation: "occurrences",
  "stupid-backoff": "occurrences",
  mle: "occurrences",
  "add-k": "none",
};

/** Trains an n-gram language model. Each line of the passages is a sentence. */
export async function trainNgram(
  passages: Source<string>,
  { dev, onProgress, signal, ...given }: NgramOptions = {},
): Promise<NgramModel> {
  const controls = { onProgress, signal };
  const settings = resolveOptions(ngramOptions, given);
  checkSmoothing(settings, dev);
  const { order, smoothing, threads, tempFolder } = settings;
  const rules = { order, lowerCounts: LOWER_COUNTS[smoothing], prune: pruningThresholds(settings) };

  const workspace = openWorkspace({ threads, tempFolder, memoryBytes: memoryBytes(settings) });
  const { store, shelf, startEncoders: startPool } = workspace;
  try {
    const { vocabulary, corpus } = await encodeLanguageCorpus(passages, store, {
      ...settings,
      ...controls,
      startPool,
    });
    const heldOut = dev === undefined ? new Int32Array(0) : await readHeldOut(dev, vocabulary, controls);
    const budget = workspace.plan(Math.max(corpus.wordIds.length, vocabulary.size));
    noteOverrun(budget, controls);
    const counts = await countNgrams(
      markedBlocks(corpus, vocabulary),
      vocabulary,
      rules,
      { ...workspace, ...budget },
      controls,
    );
    const { estimates, form, figures } = smooth({ counts, shelf, vocabulary, heldOut }, settings, controls);

    // How the work was shared out changes nothing in the model, and a word list is in the model already.
    const unrecorded = {
      threads: undefined,
      memory: undefined,
      tempFolder: undefined,
      vocabulary: undefined,
    };
    const { options, notes } = splitNotes({ ...settings, ...vocabulary.options, ...unrecorded });
    const trie = new PendingTrie(counts, shelf, estimates, form);
    const provenance = {
      kind: "ngram",
      options,
      training: { ngramCounts: trie.ngramCounts, ...figures },
      datasheet: { tokens: corpus.tokenCount, sentences: corpus.sentenceCount, hash: corpus.hash, ...notes },
    };
    return new NgramModel(vocabulary, trie, provenance);
  } catch (error) {
    shelf.close();
    throw error;
  } finally {
    store.close();
  }
}

interface Counted {
  readonly counts: Counts;
  readonly shelf: Shelf;
  readonly vocabulary: TokenVocabulary;
  readonly heldOut: Int32Array;
}

function smooth(
  { counts, shelf, vocabulary, heldOut }: Counted,
  { smoothing, discount, k = 1, alpha = 0.4 }: NgramSettings,
  controls: Controls,
): { estimates: Estimates; form: Form; figures?: Smoother["figures"] } {
  if (smoothing === "stupid-backoff") {
    const form = { interpolated: false, unseenBackoff: Math.log10(alpha), hasAllSuffixes: true };
    return { estimates: stupidEstimates(counts, shelf, alpha, vocabulary), form };
  }
  const smoother = {
    "modified-kneser-ney": () => modifiedKneserNey(counts, controls),
    "kneser-ney": () => kneserNey(counts, discount, controls),
    interpolation: () => interpolation(counts, shelf, heldOut, vocabulary),
    "add-k": () => addK(k, vocabulary.size - 1),
    mle: () => maximumLikelihood,
  }[smoothing]();
  return {
    estimates: interpolatedEstimates(counts, shelf, smoother, vocabulary),
    form: { interpolated: true, unseenBackoff: 0, hasAllSuffixes: true },
    figures: smoother.figures,
  };
}

/** The ids of held-out text, each sentence between `<s>` and `</s>`. */
async function readHeldOut(
  dev: Source<string>,
  vocabulary: TokenVocabulary,
  controls: Controls,
): Promise<Int32Array> {
  const marked = new IntList();
  let inSentence = false;
  for await (const passage of typeof dev === "string" ? [dev] : dev) {
    controls.signal?.throwIfAborted();
    for (const id of vocabulary.encodeLines(passage).ids) {
      if (!inSentence && id === vocabulary.endId) continue;
      if (!inSentence) marked.push(vocabulary.startId);
      inSentence = id !== vocabulary.endId;
      marked.push(id);
      if (marked.length < MAX_DEV_TOKENS) continue;
      const message = `the weights are fitted on the first ${MAX_DEV_TOKENS} tokens of \`dev\``;
      controls.onProgress?.({ type: "note", message });
      return marked.view();
    }
  }
  if (marked.length === 0) throw new DataError("the `dev` text has no words");
  return marked.view();
}
