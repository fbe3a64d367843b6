import { openWorkspace } from "#workspace";
import {
  checkControls,
  type Controls,
  type Corpus,
  DataError,
  type Provenance,
  refuseOptions,
  type Source,
  splitNotes,
} from "@woodchuck/core";
import {
  type EncodingOptions,
  encodeWithPhrases,
  noteUnredacted,
  phraseOptions,
  Preprocessor,
} from "@woodchuck/text";
import { memoryBytes } from "../../workspace/options";
import type { Workspace } from "../../workspace/workspace";
import { noteMissingPhrases, noteUnspacedScript } from "./notes";
import { defaultMinCount, type VectorSettings } from "./options";

/** A text that is ready to learn from. Only the vocabulary and the preprocessor outlive the run. */
export interface TrainingText {
  readonly corpus: Corpus;
  readonly preprocessor: Preprocessor;
  readonly workspace: Workspace;
  /** As given, or as chosen for a text of this size. */
  readonly minCount: number;
  /** The model's provenance. `chosen` holds the options that the trainer has worked out from the data. */
  provenance(this: void, kind: string, training: Provenance["training"], chosen?: object): Provenance;
}

type Settings = VectorSettings & { readonly memory?: string; readonly tempFolder?: string };

/**
 * The pipeline of every vector trainer: it reads `texts` once, a sentence to a line, hands the corpus
 * to `learn`, and frees it afterwards. `settings` are all the trainer's options, and are saved with the model.
 * An earlier model's `phrases` are joined as they are, and none are learned.
 */
export function learnFromText<Result>(
  texts: Source<string>,
  settings: Settings,
  controls: Controls,
  learn: (text: TrainingText) => Promise<Result>,
  phrases?: Preprocessor["phrases"],
): Promise<Result> {
  const encode: Encoder = async (splitter, { store, openStore }, options) => {
    const encoded = await encodeWithPhrases(
      texts,
      phrases ? splitter.withPhrases(phrases) : splitter,
      store,
      {
        ...settings,
        ...options,
        openStore,
      },
    );
    const { vocabulary } = encoded.corpus;
    noteUnspacedScript(vocabulary, settings, controls);
    if (settings.phraseList) noteMissingPhrases(vocabulary, encoded.preprocessor, controls);
    return encoded;
  };
  return learnFromCorpus(encode, settings, controls, learn);
}

type Encoder = (
  preprocessor: Preprocessor,
  workspace: Workspace,
  options: EncodingOptions,
) => Promise<Pick<TrainingText, "corpus" | "preprocessor">>;

/** The same, for data that is not running text. */
export async function learnFromCorpus<Result>(
  encode: Encoder,
  settings: Settings,
  controls: Controls,
  learn: (text: TrainingText) => Promise<Result>,
): Promise<Result> {
  checkControls(controls);
  const { phrases, phraseThreshold, phraseMinCount, phraseRounds } = settings;
  if (!phrases) refuseOptions(phraseOptions, { phraseThreshold, phraseMinCount, phraseRounds }, "`phrases`");
  const splitter = Preprocessor.fromOptions(settings);
  noteUnredacted(settings, controls);
  const { threads, tempFolder, vocabSize } = settings;
  const workspace = openWorkspace({ threads, tempFolder, memoryBytes: memoryBytes(settings) });
  try {
    const minCountFor = (tokens: number) => settings.minCount ?? defaultMinCount(tokens);
    const { corpus, preprocessor } = await encode(splitter, workspace, {
      ...controls,
      vocabSize,
      minCountFor,
      startPool: workspace.startEncoders,
    });
    const minCount = minCountFor(corpus.tokenCount);
    checkCorpus(corpus, minCount);
    const provenance: TrainingText["provenance"] = (kind, training, chosen) => {
      const unrecorded = { memory: undefined, tempFolder: undefined };
      // The model holds the phrases as preprocessed. As given, they are not redacted.
      const phraseList = settings.phraseList && `${settings.phraseList.length} given`;
      const { options, notes } = splitNotes({ ...settings, minCount, phraseList, ...chosen, ...unrecorded });
      const datasheet = {
        tokens: corpus.tokenCount,
        lines: corpus.sentenceCount,
        hash: corpus.hash,
        ...notes,
      };
      return { kind, options, training, datasheet };
    };
    return await learn({ corpus, preprocessor, workspace, minCount, provenance });
  } finally {
    workspace.close();
  }
}

function checkCorpus({ tokenCount, sentenceCount, vocabulary }: Corpus, minCount: number): void {
  if (tokenCount === 0) throw new DataError("the text has no words");
  if (vocabulary.size < 2) {
    throw new DataError(
      minCount === 1
        ? "the text has fewer than two different words"
        : `fewer than two words occur ${minCount} times or more; add text or lower \`minCount\``,
    );
  }
  if (tokenCount === sentenceCount)
    throw new DataError(
      "every line has one word, but vectors are learned from a word's neighbours on its line",
    );
}
