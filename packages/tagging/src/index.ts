export type { Sentence, TaggedSentence, Tagger, Tagging } from "@woodchuck/core";
