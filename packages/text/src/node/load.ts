import { readModel } from "@woodchuck/core/node";
import { type LearnedLemmatizer, lemmatizerLoaders } from "../lemmas";
import { sentenceLoaders, type SentenceModel } from "../sentences/model";

export function loadLemmatizer(path: string): Promise<LearnedLemmatizer> {
  return readModel(path, lemmatizerLoaders);
}

export function loadSentenceModel(path: string): Promise<SentenceModel> {
  return readModel(path, sentenceLoaders);
}
