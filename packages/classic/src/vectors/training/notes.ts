import { type Controls, indices, quote, UNKNOWN, type Vocabulary } from "@woodchuck/core";
import type { Preprocessor } from "@woodchuck/text";
import type { VectorSettings } from "./options";

const UNSPACED_SCRIPT =
  /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const SAMPLED_WORDS = 200;

/** The default tokenizer gives characters or whole clauses in such a script, so no query for a word would work. */
export function noteUnspacedScript(
  vocabulary: Vocabulary,
  { tokenizer, pattern }: VectorSettings,
  { onProgress }: Controls,
): void {
  if (tokenizer !== "words" || pattern !== undefined) return;
  const commonest = indices(Math.min(vocabulary.size, SAMPLED_WORDS));
  if (commonest.filter((id) => UNSPACED_SCRIPT.test(vocabulary.wordAt(id))).length * 2 <= commonest.length)
    return;
  const message =
    "this script has no spaces between words, so the tokens are not words; set `tokenizer` to segmenter, or to whitespace if the text is split already";
  onProgress?.({ type: "note", message });
}

export function noteMissingPhrases(
  vocabulary: Vocabulary,
  { phrases }: Preprocessor,
  { onProgress }: Controls,
): void {
  // One that went into a longer learned phrase is missing too.
  const missing = (phrases?.list() ?? []).filter(
    ({ phrase, score }) => score === undefined && vocabulary.words.idOf(phrase) === UNKNOWN,
  );
  if (missing.length === 0) return;
  const message = `\`phraseList\`: too rare in the text to get a vector: ${quote(missing[0].phrase)}${missing.length > 1 ? ` and ${missing.length - 1} more` : ""}`;
  onProgress?.({ type: "note", message });
}
