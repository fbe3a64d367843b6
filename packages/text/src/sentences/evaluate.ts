import { DataError, type Source } from "@woodchuck/core";
import { type DetectionScores, detectionScores } from "../patterns/detection-scores";

export interface BoundaryScores extends DetectionScores {
  readonly sentences: number;
  readonly paragraphs: number;
}

/**
 * Joins each paragraph's sentences with spaces, splits it again, and scores the boundaries.
 * The end of a paragraph is given away, so it does not count.
 */
export async function evaluateSentences(
  splitter: { split(text: string): readonly { readonly end: number }[] },
  gold: Source<readonly string[]>,
): Promise<BoundaryScores> {
  let [right, found, sentences, paragraphs] = [0, 0, 0, 0];
  for await (const paragraph of gold) {
    const texts = paragraph.map((sentence) => sentence.trim()).filter(Boolean);
    if (texts.length === 0) continue;
    let offset = 0;
    const ends = new Set(texts.map(({ length }) => (offset += length + 1) - 1));
    const predicted = splitter.split(texts.join(" ")).slice(0, -1);
    right += predicted.filter(({ end }) => ends.has(end)).length;
    found += predicted.length;
    sentences += texts.length;
    paragraphs++;
  }
  if (sentences === paragraphs)
    throw new DataError("no paragraph has two sentences, so there is no boundary to score");
  return { ...detectionScores(right, found, sentences - paragraphs), sentences, paragraphs };
}
