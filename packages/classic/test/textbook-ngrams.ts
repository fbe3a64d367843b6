/** N-gram smoothing straight from its definitions, on strings and maps, to test the trainer against. */
export class TextbookNgrams {
  private readonly occurrences = new Map<string, number>();
  /** The words that can be predicted. */
  readonly words: string[];

  constructor(
    lines: readonly string[],
    readonly order: number,
    private readonly prune = 0,
  ) {
    const sentences = lines.map((line) => ["<s>", ...line.split(" "), "</s>"]);
    for (const tokens of sentences) {
      for (let from = 0; from < tokens.length; from++) {
        for (let to = from + 1; to <= Math.min(from + order, tokens.length); to++) {
          const ngram = tokens.slice(from, to);
          this.occurrences.set(ngram.join(" "), this.count(ngram) + 1);
        }
      }
    }
    this.words = [...new Set(["<unk>", ...sentences.flat()])].filter((word) => word !== "<s>");
  }

  count(ngram: readonly string[]): number {
    return this.occurrences.get(ngram.join(" ")) ?? 0;
  }

  private total(context: readonly string[]): number {
    return this.words.reduce((sum, word) => sum + this.count([...context, word]), 0);
  }

  private adjusted(ngram: readonly string[]): number {
    if (ngram.length === this.order || ngram[0] === "<s>") return this.count(ngram);
    return ["<s>", ...this.words].filter((word) => this.count([word, ...ngram]) > 0).length;
  }

  kneserNey(context: readonly string[], word: string, discounts: readonly (readonly number[])[]): number {
    const lower =
      context.length > 0 ? this.kneserNey(context.slice(1), word, discounts) : 1 / this.words.length;
    const kept = (next: string) => {
      const ngram = [...context, next];
      if (this.count(ngram) <= (context.length > 0 ? this.prune : 0)) return 0;
      return this.adjusted(ngram) - discounts[context.length][Math.min(this.adjusted(ngram), 3) - 1];
    };
    const total = this.words.reduce((sum, next) => sum + this.adjusted([...context, next]), 0);
    if (total === 0) return lower;
    return kept(word) / total + (1 - this.words.reduce((sum, next) => sum + kept(next), 0) / total) * lower;
  }

  addK(context: readonly string[], word: string, k: number): number {
    return (this.count([...context, word]) + k) / (this.total(context) + k * this.words.length);
  }

  maximumLikelihood(context: readonly string[], word: string): number {
    const total = this.total(context);
    return total > 0
      ? this.count([...context, word]) / total
      : this.maximumLikelihood(context.slice(1), word);
  }

  stupidBackoff(context: readonly string[], word: string): number {
    const count = this.count([...context, word]);
    if (count > 0) return count / this.total(context);
    return 0.4 * (context.length > 0 ? this.stupidBackoff(context.slice(1), word) : 1 / this.total([]));
  }
}
