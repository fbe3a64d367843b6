import { readModel } from "@woodchuck/core/node";
import { sentenceLoaders, type SentenceModel } from "../sentences/model";

export function loadSentenceModel(path: string): Promise<SentenceModel> {
  return readModel(path, sentenceLoaders);
}
