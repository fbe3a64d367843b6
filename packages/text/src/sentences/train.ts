import {
  type Controls,
  DataError,
  datasheetOptions,
  type Given,
  option,
  ProgressMeter,
  resolveOptions,
  type Source,
  splitNotes,
} from "@woodchuck/core";
import { checkedPassages } from "../preprocessing/passages";
import { englishWords } from "./english";
import { type Lexicon, lexiconOf } from "./lexicon";
import { SentenceModel } from "./model";
import { listFor } from "./punkt";
import { UsageCounter } from "./word-usage";

export const sentenceOptions = {
  english: option.flag(true, "start from the built-in English abbreviations"),
  threshold: option.number(0.3, "the Punkt score at which a word counts as an abbreviation"),
  ...datasheetOptions,
};

export type SentenceOptions = Given<typeof sentenceOptions> & Controls;

/** Learns abbreviations, and the words that start sentences, from plain text with no boundaries marked. */
export async function trainSentences(
  passages: Source<string>,
  { onProgress, signal, ...given }: SentenceOptions = {},
): Promise<SentenceModel> {
  const settings = resolveOptions(sentenceOptions, given);
  const counter = new UsageCounter();
  const meter = new ProgressMeter({ onProgress, signal }, "reading", "words");
  for await (const passage of checkedPassages(passages)) {
    const before = counter.tokens;
    counter.add(passage);
    if (meter.advance(counter.tokens - before)) await meter.pause();
  }
  meter.report();
  const { tokens, periods } = counter;
  if (periods === 0)
    throw new DataError("no word in the text ends in a period, so it has no abbreviations to learn");

  const learned: Partial<Record<keyof Lexicon, string[]>> = {};
  for (const [word, usage] of counter.candidates()) {
    const list = listFor(word, usage, periods / (tokens + 1), settings.threshold);
    if (list) (learned[list] ??= []).push(word);
  }
  const lexicon = lexiconOf((list) => [
    ...(settings.english ? englishWords(list) : []),
    ...(learned[list] ?? []),
  ]);
  const { notes, options } = splitNotes(settings);
  return new SentenceModel(lexicon, {
    kind: "sentences",
    options,
    training: { learnedAbbreviations: learned.abbreviations?.length ?? 0 },
    datasheet: { tokens, hash: counter.checksum.toString(), ...notes },
  });
}
