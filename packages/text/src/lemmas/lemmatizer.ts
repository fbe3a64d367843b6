import { DataError, type Source } from "@woodchuck/core";

export interface Lemmatizer {
  /** The dictionary form of a word. Its part of speech, such as `VERB`, makes the answer surer. */
  lemmatize(word: string, tag?: string): string;
}

/** A word of a treebank. One without a lemma is neither learned from nor scored. */
export interface LemmaExample {
  readonly form: string;
  readonly lemma?: string;
  readonly upos?: string;
}

export interface LemmaSentence {
  readonly words: readonly LemmaExample[];
}

export interface LemmaEvaluation {
  /** The share of lemmas that are exactly right, case included, given the part of speech. */
  readonly accuracy: number;
  /** The same without the part of speech. */
  readonly untaggedAccuracy: number;
  readonly tokens: number;
  /** Words that have no lemma to compare with. */
  readonly skipped: number;
}

export const noLemmas = () =>
  new DataError("the data has no lemmas: its third column is empty or _ throughout");

export async function evaluateLemmatizer(
  lemmatizer: Lemmatizer,
  sentences: Source<LemmaSentence>,
): Promise<LemmaEvaluation> {
  let [tokens, skipped, right, rightUntagged] = [0, 0, 0, 0];
  for await (const { words } of sentences) {
    for (const { form, lemma, upos } of words) {
      if (lemma === undefined) {
        skipped++;
        continue;
      }
      tokens++;
      const expected = lemma.normalize("NFC");
      if (lemmatizer.lemmatize(form, upos).normalize("NFC") === expected) right++;
      if (lemmatizer.lemmatize(form).normalize("NFC") === expected) rightUntagged++;
    }
  }
  if (tokens === 0) throw noLemmas();
  return { accuracy: right / tokens, untaggedAccuracy: rightUntagged / tokens, tokens, skipped };
}

/** The parts of speech of Universal Dependencies. */
export const UNIVERSAL_TAGS: readonly string[] =
  /* @__PURE__ */
  "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split(" ");
