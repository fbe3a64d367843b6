import {
  DataError,
  type Entity,
  type Provenance,
  type SavedModel,
  type Sentence,
  type Tagger,
  type Tagging,
  UNKNOWN,
  withRoom,
} from "@woodchuck/core";
import { faultOf } from "../corpus/check-sentence";
import { formOf } from "../corpus/word-form";
import { ForwardBackward } from "../lattice/forward-backward";
import { Lattice } from "../lattice/lattice";
import { Viterbi } from "../lattice/viterbi";
import { partsFromSaved, partsToSaved, type TaggerParts } from "./parts";
import type { Scorer, ScorerLoader } from "./scorer";
import { TagSpelling } from "./tag-spelling";

type Offsets = (readonly [number, number])[];

/** The tagger of every kind: a scorer fills a lattice, and Viterbi and forward-backward read it. */
export class LatticeTagger implements Tagger {
  readonly family = "tagger";
  readonly tags: readonly string[];
  readonly scheme: Tagger["scheme"];
  readonly spanTypes: readonly string[];
  readonly columnCount: number;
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

  bestTags(sentence: Sentence): string[] {
    return this.spelling.tags(this.decode(sentence), sentence.words.length);
  }

  tag(input: string | Sentence): Tagging {
    const sentence = typeof input === "string" ? { words: input.split(/\s+/) } : input;
    const path = this.decode(sentence);
    const { words } = sentence;
    const offsets: Offsets = [];
    for (let word = 0, start = 0; word < words.length; start += words[word++].length + 1)
      offsets.push([start, start + words[word].length]);
    const entities: Entity[] = [];
    return { words, tags: this.spelling.tags(path, words.length), offsets, confidences: [], entities };
  }

  private decode(sentence: Sentence): Int32Array {
    const fault = faultOf(sentence, this.columnCount);
    if (fault) throw new DataError(`the sentence ${fault}`);
    const { length } = sentence.words;
    if (length === 0) return new Int32Array(0);
    const { lexicon } = this.parts;
    const wordIds = (this.wordIds = withRoom(this.wordIds, length));
    const words = new Array<string>(length);
    for (let at = 0; at < length; at++) {
      const { form, id } = lexicon.lookUp(sentence.words[at]);
      words[at] = form;
      wordIds[at] = id;
    }
    const given = this.columnCount > 0 ? (sentence.columns ?? []) : [];
    const columns = given.map((column) => column.map((value) => formOf(value, lexicon.redact)));
    this.scorer.fill({ words, wordIds, columns }, this.lattice);
    return this.viterbi.decode(this.lattice, this.scorer.beam);
  }
}
