import { indices, IntList, Random, type TaggedSentence } from "@woodchuck/core";
import { ALWAYS_JOIN, type Atom, atomsOf } from "./atoms";
import { cutScore, FEATURES_PER_GAP, gapFeatures, WEIGHT_BITS } from "./gaps";
import { Phrases } from "./phrases";
import { PLAIN_WORD, TextSplitter } from "./splitter";
import { type WrittenToken, writtenTokens } from "./written-form";

/** A data set shows its conventions early, so learning them takes bounded time. */
const MAX_WORDS = 1_000_000;
const MAX_GAPS = 300_000;
/** A run counts this many times at most, which is enough for its usual split to outvote a slip. */
const MAX_REPEATS = 3;
/** Most runs are a word and a mark that is cut off, which a few examples of each mark teach. */
const MAX_PLAIN_CUTS = 300;
const EPOCHS = 3;
const MARGIN = 4;

const LETTERS = /^[\p{L}\p{M}]+$/u;
const WITH_PERIOD = /^[(["“„]?([A-Za-zÀ-ÖØ-öø-ҁ][A-Za-zÀ-ÖØ-öø-ҁ.]{0,10})\.$/;

const count = <Key>(counts: Map<Key, number>, key: Key) => {
  const total = (counts.get(key) ?? 0) + 1;
  counts.set(key, total);
  return total;
};

/** Learns from tagged sentences where their text is cut into words. */
export class SplitLearner {
  private words = 0;
  private readonly repeats = new Map<string, number>();
  /** For each gap: its features, what the rules say, and 1 if the data cuts there. */
  private readonly features = new IntList();
  private readonly rules = new IntList();
  private readonly cuts = new IntList();
  /** Keyed by a token and then its words, with tabs between. */
  private readonly contractions = new Map<string, number>();
  /** How often each word is followed by a period within a sentence. */
  private readonly periods = new Map<string, number>();
  private readonly phrases = new Phrases();
  /** How much more often each phrase is one word than several. */
  private readonly phraseVotes = new Map<string, number>();

  add(sentence: TaggedSentence): void {
    if (this.words >= MAX_WORDS) return;
    this.words += sentence.words.length;
    this.addPhrases(sentence.words);
    const tokens = writtenTokens(sentence);
    for (let first = 0, end = 1; first < tokens.length; first = end++) {
      while (tokens[end - 1].glued) end++;
      const { text, words } = tokens[first];
      const isLast = end === tokens.length;
      const isPlain = !words && end - first <= 2 && PLAIN_WORD.test(text);
      if (isPlain && (end - first === 1 || this.isWellKnown(tokens[first + 1].text, isLast))) continue;
      this.addRun(tokens.slice(first, end), isLast);
    }
  }

  /** `countOf` gives how often the whole of the data has a word. */
  finish(countOf: (word: string) => number, tokens: number): TextSplitter {
    const inSample = (word: string) => (countOf(word) * this.words) / tokens;
    const contractions = new Map<string, string[]>();
    for (const [key, times] of [...this.contractions].sort((a, b) => a[1] - b[1])) {
      const [token, ...words] = key.split("\t");
      if (times > inSample(token)) contractions.set(token, words);
    }
    const uses = (word: string) =>
      [...new Set([word, word.toLowerCase(), `${word}.`])].reduce((sum, form) => sum + inSample(form), 0);
    const phrases = [...this.phraseVotes].filter(([, votes]) => votes > 0).map(([phrase]) => phrase);
    const abbreviations = [...this.periods]
      .filter(([word, times]) => times > 1 && 2 * times > uses(word))
      .map(([word]) => word);
    return new TextSplitter({ weights: this.fit(), contractions, phrases, abbreviations });
  }

  /** A period within a sentence is never well known, as it may be an abbreviation's. */
  private isWellKnown(mark: string, isLast: boolean): boolean {
    return (isLast ? ".?!:" : ",;:").includes(mark) && count(this.repeats, mark) > MAX_PLAIN_CUTS;
  }

  private addPhrases(words: readonly string[]): void {
    const vote = (phrase: string, votes: number) =>
      this.phraseVotes.set(phrase, (this.phraseVotes.get(phrase) ?? 0) + votes);
    for (let at = 0; at < words.length; at++) {
      const length = this.phrases.lengthAt(words, at);
      if (length > 1)
        vote(
          words
            .slice(at, at + length)
            .join(" ")
            .toLowerCase(),
          -1,
        );
      if (!words[at].includes(" ") || !words[at].split(" ").every((part) => LETTERS.test(part))) continue;
      this.phrases.add(words[at].toLowerCase());
      vote(words[at].toLowerCase(), 1);
    }
  }

  private addRun(tokens: readonly WrittenToken[], isLast: boolean): void {
    let [run, key] = ["", isLast ? "." : " "];
    for (const { text, words } of tokens) {
      run += text;
      key += ` ${text}`;
      if (words) this.addContraction(text, words);
    }
    if (run.length < 2) return;
    const stem = !isLast && run.endsWith(".") && WITH_PERIOD.exec(run)?.[1];
    if (stem) count(this.periods, stem);
    const isPlain = tokens.length > 1 && PLAIN_WORD.test(run);
    if (!isPlain && (count(this.repeats, key) > MAX_REPEATS || /\s/.test(run))) return;

    const ends = new Set<number>();
    let end = 0;
    for (const { text } of tokens) ends.add((end += text.length));
    const atoms = atomsOf(run);
    for (const atom of atoms) if (tokens.length > 1) this.addInnerCuts(atom, ends);
    if (this.rules.length + atoms.length > MAX_GAPS) return;
    const first = this.features.length;
    gapFeatures(atoms, isLast, this.features.resize(first + FEATURES_PER_GAP * (atoms.length - 1)), first);
    for (const { rule, start } of atoms.slice(1)) {
      this.rules.push(rule);
      this.cuts.push(Number(ends.has(start)));
    }
  }

  private addInnerCuts({ text, start }: Atom, ends: ReadonlySet<number>): void {
    const words: string[] = [];
    let from = 0;
    for (let at = 1; at < text.length; at++)
      if (ends.has(start + at)) words.push(text.slice(from, (from = at)));
    if (from > 0) this.addContraction(text, [...words, text.slice(from)]);
  }

  /** Numbers and addresses are no contractions, and may be private. */
  private addContraction(token: string, words: readonly string[]): void {
    if (!/[\p{Nd}@＠]/u.test(token)) count(this.contractions, [token, ...words].join("\t"));
  }

  /** The averaged perceptron. */
  private fit(): Float32Array {
    const [features, rules, cuts] = [this.features.items, this.rules.items, this.cuts.items];
    const weights = new Float32Array(2 ** WEIGHT_BITS);
    const timedUpdates = new Float32Array(weights.length);
    const order = indices(this.rules.length);
    const random = new Random(1);
    const steps = EPOCHS * order.length;
    for (let epoch = 0, step = 0; epoch < EPOCHS; epoch++) {
      random.shuffle(order);
      for (const gap of order) {
        const first = FEATURES_PER_GAP * gap;
        const sign = cuts[gap] ? 1 : -1;
        const elapsed = step++ / steps;
        if (rules[gap] === ALWAYS_JOIN || sign * cutScore(rules[gap], weights, features, first) > MARGIN)
          continue;
        for (let at = first; at < first + FEATURES_PER_GAP; at++) {
          weights[features[at]] += sign;
          timedUpdates[features[at]] += sign * elapsed;
        }
      }
    }
    for (let at = 0; at < weights.length; at++) weights[at] -= timedUpdates[at];
    return weights;
  }
}
