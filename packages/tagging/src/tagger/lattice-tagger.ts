import {
  DataError,
  type Entity,
  type Evidence,
  type Provenance,
  type SavedModel,
  type Sentence,
  type SplitSentence,
  type Tagger,
  type Tagging,
  UNKNOWN,
  withRoom,
} from "@woodchuck/core";
import { faultOf } from "../corpus/check-sentence";
import { formOf, withoutSpreadNumbers } from "../corpus/word-form";
import { ForwardBackward } from "../lattice/forward-backward";
import { Lattice } from "../lattice/lattice";
import { Viterbi } from "../lattice/viterbi";
import { continues, type Span } from "../spans/schemes";
import { partsFromSaved, partsToSaved, type TaggerParts } from "./parts";
import type { Scorer, ScorerLoader } from "./scorer";
import { TagSpelling } from "./tag-spelling";
import { joinedBySpaces, joinTaggings } from "./taggings";

/** The tagger of every kind: a scorer fills a lattice, and Viterbi and forward-backward read it. */
export class LatticeTagger implements Tagger {
  readonly family = "tagger";
  readonly tags: readonly string[];
  readonly scheme: Tagger["scheme"];
  readonly spanTypes: readonly string[];
  readonly columnCount: number;
  /** How many different words the training data had. */
  readonly wordCount: number;
  private readonly spelling: TagSpelling;
  private readonly lattice = new Lattice();
  private readonly viterbi = new Viterbi();
  private readonly sums = new ForwardBackward();
  private wordIds = new Int32Array(64);

  constructor(
    readonly provenance: Provenance,
    private readonly parts: TaggerParts,
    readonly scorer: Scorer,
  ) {
    const { tagSet, writtenTags } = parts;
    this.tags = [...writtenTags].sort();
    this.scheme = tagSet.schemes?.data;
    const inSpans = tagSet.spanTags.filter(({ role }) => role !== "O");
    this.spanTypes = [...new Set(inSpans.map(({ type }) => type))].sort();
    this.columnCount = parts.columnCount;
    this.wordCount = parts.lexicon.words.size;
    this.spelling = new TagSpelling(tagSet);
  }

  static fromSaved(saved: SavedModel, loadScorer: ScorerLoader): LatticeTagger {
    const parts = partsFromSaved(saved);
    const { lexicon, tagSet, columnCount } = parts;
    const scorer = loadScorer(saved, { words: lexicon.words, tagSet, columnCount });
    return new LatticeTagger(saved.provenance, parts, scorer);
  }

  toSaved(): SavedModel {
    const [own, scorer] = [partsToSaved(this.parts), this.scorer.toSaved()];
    return {
      structure: this.scorer.structure,
      provenance: this.provenance,
      settings: { ...scorer.settings, ...own.settings },
      arrays: { ...scorer.arrays, ...own.arrays },
    };
  }

  knows(word: string): boolean {
    return this.parts.lexicon.lookUp(word).id !== UNKNOWN;
  }

  commonestTag(word: string): string {
    const { lexicon, writtenTags } = this.parts;
    const { id } = lexicon.lookUp(word);
    return writtenTags[lexicon.commonestTags[id === UNKNOWN ? lexicon.words.size : id]];
  }

  /** The strongest features of each tag that it learned, which for spans may be in another scheme than `tags`. */
  *strongestFeatures(count: number): Generator<{ tag: string; features: Evidence[] }> {
    for (const [id, tag] of this.parts.tagSet.names.entries())
      yield { tag, features: this.scorer.strongestFeatures?.(id, count) ?? [] };
  }

  bestTags(sentence: Sentence): string[] {
    return this.spelling.tags(this.decode(sentence, true), sentence.words.length);
  }

  split(text: string): SplitSentence[] {
    if (this.columnCount > 0)
      throw new DataError(
        "the model was trained with `featureColumns`, which raw text lacks; give it words with those columns, or train it without them",
      );
    return this.parts.splitter.split(text);
  }

  tag(input: string | Sentence | (SplitSentence & { readonly text: string })): Tagging {
    if (typeof input === "string")
      return joinTaggings(this.split(input).map((one) => this.explain(this.decode(one), one, input)));
    const path = this.decode(input);
    if (input.words.length === 0) return joinTaggings([]);
    if ("offsets" in input && "text" in input) return this.explain(path, input, input.text);
    return this.explain(path, joinedBySpaces(input.words), input.words.join(" "));
  }

  /** Adds probabilities to the best path through the lattice, which must be this sentence's. */
  private explain(path: Int32Array, { words, offsets }: SplitSentence, text: string): Tagging {
    const { sums, spelling } = this;
    sums.run(this.lattice);
    const confidences = words.map((_, word) => {
      let sum = 0;
      for (const tag of spelling.alike[path[word]]) sum += sums.marginal(word, tag);
      return Math.min(sum, 1);
    });
    const entities = spelling.spans(path, words.length).map((span): Entity => {
      const { type, start: firstWord, end: endWord } = span;
      const [start, end] = [offsets[firstWord][0], offsets[endWord - 1][1]];
      const confidence = this.spanProbability(path, span, words.length);
      return { type, text: text.slice(start, end), start, end, firstWord, endWord, confidence };
    });
    const tags = spelling.tags(path, words.length);
    return { words, tags, offsets, confidences, entities, sentenceStarts: [0] };
  }

  /** Where the learned tags do not mark a span's edges, the paths on which it runs on past them are taken off. */
  private spanProbability(path: Int32Array, { start, end }: Span, length: number): number {
    const { spanTags } = this.parts.tagSet;
    const before = start > 0 ? spanTags.findIndex((tag) => continues(tag, spanTags[path[start]])) : -1;
    const after = end < length ? spanTags.findIndex((tag) => continues(spanTags[path[end - 1]], tag)) : -1;
    const withNeighbours = (left: boolean, right: boolean) => {
      if ((left && before < 0) || (right && after < 0)) return 0;
      const [first, last] = [path[start - 1], path[end]];
      if (left) path[start - 1] = before;
      if (right) path[end] = after;
      const probability = this.sums.stretch(path, start - Number(left), end + Number(right));
      if (left) path[start - 1] = first;
      if (right) path[end] = last;
      return probability;
    };
    const longer = withNeighbours(true, false) + withNeighbours(false, true) - withNeighbours(true, true);
    return Math.max(0, withNeighbours(false, false) - longer);
  }

  private decode(sentence: Sentence, bestPathOnly = false): Int32Array {
    const fault = faultOf(sentence, this.columnCount);
    if (fault) throw new DataError(`the sentence ${fault}`);
    const { length } = sentence.words;
    if (length === 0) return new Int32Array(0);
    const { lexicon } = this.parts;
    const wordIds = (this.wordIds = withRoom(this.wordIds, length));
    const words = new Array<string>(length);
    if (this.lookUp(sentence.words, words) > 1 && lexicon.redact) {
      const masked = withoutSpreadNumbers(sentence.words);
      if (masked !== sentence.words) this.lookUp(masked, words);
    }
    const given = this.columnCount > 0 ? (sentence.columns ?? []) : [];
    const columns = given.map((column) =>
      (lexicon.redact ? withoutSpreadNumbers(column) : column).map((value) => formOf(value, lexicon.redact)),
    );
    this.lattice.bestPathOnly = bestPathOnly;
    this.scorer.fill({ words, wordIds, columns }, this.lattice);
    return this.viterbi.decode(this.lattice, this.scorer.beam);
  }

  /** Fills `forms` and `wordIds`, and counts the words with digits. */
  private lookUp(words: readonly string[], forms: string[]): number {
    const { lexicon } = this.parts;
    let numbers = 0;
    for (let at = 0; at < words.length; at++) {
      const { form, id, hasDigit } = lexicon.lookUp(words[at]);
      forms[at] = form;
      this.wordIds[at] = id;
      if (hasDigit) numbers++;
    }
    return numbers;
  }
}
