import { type Controls, DataError, OptionError, type Source, type StringTable } from "@woodchuck/core";
import { checkedPassages } from "@woodchuck/text";
import { noteOverrun } from "../../workspace/workspace";
import { learnFromCorpus, learnFromText, type TrainingText } from "../training/pipeline";
import { type Cooccurrences, countCooccurrences, type ShelvedText } from "./count";
import type { Surroundings } from "./job";
import { type CooccurrenceSettings, defaultSubsample } from "./options";
import { type ParsedSentence, Relations } from "./relations";
import { shelveDocuments, shelveWords } from "./shelve-text";

/** Text, or for the context `dependency` parsed sentences. For the context `document`, each string is a document. */
export type CooccurrenceData = Source<string | ParsedSentence>;

export interface CountedText extends TrainingText {
  readonly counts: Cooccurrences;
  /** The names of the columns. Documents have none. */
  readonly contexts?: StringTable;
}

/** Keeps the work linear in the text when a line is a whole book. */
const SENTENCE_REACH = 100;
/** Counts are read back in long runs, which costs little from a file, and leaves the memory to the trainer. */
const SHELF_BYTES = 2 ** 26;

/** As `learnFromText`, for a trainer that learns from counts. They are freed when `learn` is done. */
export function learnFromCooccurrences<Result>(
  data: CooccurrenceData,
  settings: CooccurrenceSettings,
  controls: Controls,
  learn: (counted: CountedText) => Promise<Result>,
): Promise<Result> {
  const { context, seed } = settings;
  const relations = new Relations();

  function shelve(
    { corpus, workspace: { shelf }, minCount }: TrainingText,
    subsample: number,
  ): { text: ShelvedText; contexts?: StringTable } {
    if (context === "dependency") return relations.shelve(corpus, minCount, shelf);
    if (context === "document") {
      if (corpus.sentenceCount < 2)
        throw new DataError("`context` document needs two documents or more, and there is only one");
      return { text: shelveDocuments(corpus, shelf) };
    }
    const text = shelveWords(corpus, surroundingsOf(settings), { subsample, seed }, shelf);
    return { text, contexts: corpus.vocabulary.words };
  }

  async function count(training: TrainingText): Promise<Result> {
    const { corpus, workspace } = training;
    const budget = workspace.plan(corpus.wordIds.length, SHELF_BYTES);
    noteOverrun(budget, controls);
    const isRunningText = context === "window" || context === "sentence";
    const subsample = isRunningText ? (settings.subsample ?? defaultSubsample(corpus.tokenCount)) : 0;
    const { text, contexts } = shelve(training, subsample);
    const counts = await countCooccurrences(text, workspace, budget, controls);
    if (counts.entryCount === 0)
      throw new DataError("no word that is kept has a context; add text, or lower `minCount`");
    const provenance: TrainingText["provenance"] = (kind, figures, chosen) =>
      training.provenance(kind, { cooccurrences: counts.entryCount, ...figures }, { subsample, ...chosen });
    return learn({ ...training, provenance, counts, contexts });
  }

  if (context === "dependency")
    return learnFromCorpus(
      async (preprocessor, ...rest) => {
        if (settings.phrases || settings.phraseList)
          throw new OptionError(
            "`context` dependency takes a treebank's words as they are, so it cannot go with phrases",
          );
        const corpus = await relations.encode(data as Source<ParsedSentence>, preprocessor, ...rest);
        return { corpus, preprocessor };
      },
      settings,
      controls,
      count,
    );
  const texts = data as Source<string>;
  return learnFromText(context === "document" ? asLines(texts) : texts, settings, controls, count);
}

function surroundingsOf({ context, window, windowWeights }: CooccurrenceSettings): Surroundings {
  if (context === "sentence") return { type: "sentence", reach: SENTENCE_REACH };
  const weightAt = {
    flat: () => 1,
    harmonic: (distance: number) => 1 / distance,
    linear: (distance: number) => (window + 1 - distance) / window,
  }[windowWeights];
  return { type: "window", weights: Array.from({ length: window }, (_, at) => weightAt(at + 1)) };
}

const PASSAGE_LENGTH = 2 ** 16;

/** Puts each document on one line, and joins short ones into passages, which are quicker to tokenize. */
async function* asLines(documents: Source<string>): AsyncGenerator<string> {
  let passage = "";
  for await (const document of checkedPassages(documents)) {
    passage += `${document.replace(/\r?\n/g, " ")}\n`;
    if (passage.length < PASSAGE_LENGTH) continue;
    yield passage;
    passage = "";
  }
  yield passage;
}
