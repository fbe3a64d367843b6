import { OptionError } from "@woodchuck/core";
import { detectScheme } from "../spans/detect";
import { type Scheme, type Span, spansOf } from "../spans/schemes";

export interface Rates {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  /** How many the data has, how many were given, and how many of those are right. */
  readonly support: number;
  readonly predicted: number;
  readonly correct: number;
}

export interface TagConfusion {
  readonly gold: string;
  readonly predicted: string;
  readonly count: number;
  /** The first few words that were mistaken so. */
  readonly examples: readonly string[];
}

export interface SpanScores extends Rates {
  /** `conlleval` lets an `I` tag open a span. `strict` counts only spans that are well formed in the scheme. */
  readonly scoring: "conlleval" | "strict";
  readonly perType: readonly (Rates & { readonly type: string })[];
}

export interface TagScores {
  readonly accuracy: number;
  readonly tokens: number;
  readonly sentences: number;
  /** The share of sentences with every tag right. */
  readonly sentenceAccuracy: number;
  /** The F1 of `spans`. Both are absent unless the tags mark spans. */
  readonly f1?: number;
  readonly spans?: SpanScores;
  readonly perTag: readonly (Rates & { readonly tag: string })[];
  /** Every kind of mistake, the commonest first. */
  readonly confusions: readonly TagConfusion[];
}

const EXAMPLES = 5;

export const share = (part: number, whole: number) => (whole === 0 ? 0 : part / whole);

class Counts {
  support = 0;
  predicted = 0;
  correct = 0;

  rates(): Rates {
    const { support, predicted, correct } = this;
    const [precision, recall] = [share(correct, predicted), share(correct, support)];
    return { precision, recall, f1: share(2 * correct, support + predicted), support, predicted, correct };
  }
}

class CountsByName extends Map<string, Counts> {
  of(name: string): Counts {
    let counts = this.get(name);
    if (!counts) this.set(name, (counts = new Counts()));
    return counts;
  }

  sorted(): [string, Rates][] {
    return [...this.keys()].sort().map((name) => [name, this.of(name).rates()]);
  }
}

/** Counts right and wrong tags and spans, a sentence at a time. */
export class Tally {
  private readonly tags = new CountsByName();
  private readonly types = new CountsByName();
  private readonly confusions = new Map<string, TagConfusion & { count: number; examples: string[] }>();
  private tokens = 0;
  private correct = 0;
  private sentences = 0;
  private perfect = 0;

  /** Spans are counted if there is a `scheme`. */
  constructor(
    private readonly scheme: Scheme | undefined,
    private readonly strict = false,
  ) {}

  add(gold: readonly string[], predicted: readonly string[], words?: readonly string[]): void {
    if (gold.length === 0) return;
    let correct = 0;
    for (let at = 0; at < gold.length; at++) {
      const counts = this.tags.of(gold[at]);
      counts.support++;
      if (gold[at] === predicted[at]) {
        counts.predicted++;
        counts.correct++;
        correct++;
      } else this.addMistake(gold[at], predicted[at], words?.[at]);
    }
    this.tokens += gold.length;
    this.correct += correct;
    this.sentences++;
    if (correct === gold.length) this.perfect++;
    const strict = this.strict ? this.scheme : undefined;
    if (this.scheme) this.addSpans(spansOf(gold, strict), spansOf(predicted, strict));
  }

  scores(): TagScores {
    const spans = this.scheme && this.spanScores();
    return {
      accuracy: share(this.correct, this.tokens),
      tokens: this.tokens,
      sentences: this.sentences,
      sentenceAccuracy: share(this.perfect, this.sentences),
      ...(spans && { f1: spans.f1, spans }),
      perTag: this.tags.sorted().map(([tag, rates]) => ({ tag, ...rates })),
      confusions: [...this.confusions.values()].sort((a, b) => b.count - a.count),
    };
  }

  private addMistake(gold: string, predicted: string, word?: string): void {
    this.tags.of(predicted).predicted++;
    const key = `${gold}\t${predicted}`;
    const confusion = this.confusions.get(key) ?? { gold, predicted, count: 0, examples: [] as string[] };
    if (confusion.count++ === 0) this.confusions.set(key, confusion);
    const { examples } = confusion;
    if (word !== undefined && examples.length < EXAMPLES && !examples.includes(word)) examples.push(word);
  }

  private addSpans(gold: readonly Span[], predicted: readonly Span[]): void {
    for (const { type } of gold) this.types.of(type).support++;
    let next = 0;
    for (const { type, start, end } of predicted) {
      while (next < gold.length && gold[next].start < start) next++;
      const match = gold.at(next);
      const counts = this.types.of(type);
      counts.predicted++;
      if (match?.start === start && match.end === end && match.type === type) counts.correct++;
    }
  }

  private spanScores(): SpanScores {
    const all = new Counts();
    for (const counts of this.types.values())
      for (const name of ["support", "predicted", "correct"] as const) all[name] += counts[name];
    const perType = this.types.sorted().map(([type, rates]) => ({ type, ...rates }));
    return { ...all.rates(), scoring: this.strict ? "strict" : "conlleval", perType };
  }
}

/** Scores any tagger's output: for each sentence, a list of right tags and a list of those given. */
export function scoreTags(
  gold: readonly (readonly string[])[],
  predicted: readonly (readonly string[])[],
  { strict = false }: { strict?: boolean } = {},
): TagScores {
  if (gold.length !== predicted.length || gold.some((tags, at) => tags.length !== predicted[at].length))
    throw new OptionError("there must be one predicted tag for each gold tag, sentence by sentence");
  const tally = new Tally(detectScheme(gold), strict);
  gold.forEach((tags, at) => tally.add(tags, predicted[at]));
  return tally.scores();
}
