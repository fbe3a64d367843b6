import type { CorrectionSettings } from "../options";
import { CodeBlocks } from "./code-blocks";
import type { CorrectedText, Corrector } from "./corrector";
import { type Piece, scanSentences } from "./scan";

/** A stream keeps bringing new words, so their counts are dropped now and then. */
const MOST_COUNTED = 2 ** 16;

/** Corrects one document, part by part. It remembers which words recur, and whether a block of code is open. */
export class Proofreader {
  private readonly codeBlocks = new CodeBlocks();
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly corrector: Corrector,
    private readonly settings: CorrectionSettings,
  ) {}

  /** Corrects the next parts, each of whole lines. Words in all of them are counted before any is changed. */
  correct(parts: readonly string[]): CorrectedText[] {
    if (this.counts.size >= MOST_COUNTED) this.counts.clear();
    return parts
      .map((text) => this.read(text))
      .map((sentences, at) => this.corrector.correct(parts[at], sentences, this.counts, this.settings));
  }

  private read(text: string): Piece[][] {
    const { codeBlocks, counts } = this;
    const prose = text.replace(/^(?<!\r(?=\n)).*/gm, (line) =>
      codeBlocks.isCode(line) ? " ".repeat(line.length) : line,
    );
    const sentences = [...scanSentences(prose)];
    for (const sentence of sentences)
      for (const { key, isWord } of sentence) if (isWord) counts.set(key, (counts.get(key) ?? 0) + 1);
    return sentences;
  }
}
