import {
  indices,
  ModelFileError,
  savedArray,
  type SavedModel,
  type SplitSentence,
  withRoom,
} from "@woodchuck/core";
import { SentenceSplitter } from "@woodchuck/text";
import * as v from "valibot";
import { atomsOf, CUT } from "./atoms";
import { cutScore, FEATURES_PER_GAP, gapFeatures, WEIGHT_BITS } from "./gaps";
import { Phrases } from "./phrases";

/** How a data set splits its text. */
export interface Conventions {
  /** The weights of `gapFeatures`. Without them the rules decide. */
  readonly weights?: Float32Array;
  /** Runs of letters that stand for several words, such as `cannot` and Spanish `del`. */
  readonly contractions: ReadonlyMap<string, readonly string[]>;
  /** Words with spaces in them, in lower case. */
  readonly phrases: readonly string[];
  readonly abbreviations: readonly string[];
}

/** Zero-width spaces and byte-order marks part words too. */
const RUN = /[^\s\u200b]+/g;
export const PLAIN_WORD = /^[A-Za-zÀ-ÖØ-öø-ɏΆΈ-ϵА-ҁ]+$/;

const MAX_REMEMBERED = 2 ** 16;
const LONGEST_REMEMBERED = 12;

/** Splits raw text into sentences and words, as a tagger's training data does. */
export class TextSplitter {
  private sentenceSplitter: SentenceSplitter | undefined;
  private readonly phrases = new Phrases();
  private features = new Int32Array(256);
  /** The cuts of short runs: within a sentence, and at its end. */
  private readonly remembered = [new Map<string, number[]>(), new Map<string, number[]>()];

  constructor(
    private readonly conventions: Conventions = { contractions: new Map(), phrases: [], abbreviations: [] },
  ) {
    for (const phrase of conventions.phrases) this.phrases.add(phrase);
  }

  static fromSaved(saved: SavedModel): TextSplitter {
    const words = v.array(v.string());
    const schema = v.object({
      contractions: v.array(v.tuple([v.string(), words])),
      phrases: words,
      abbreviations: words,
    });
    const settings = v.safeParse(schema, saved.settings.splitter);
    if (!settings.success) throw new ModelFileError("the tagger's rules for splitting text are damaged");
    const places = savedArray(saved, "splitter.places", Int32Array);
    const values = savedArray(saved, "splitter.weights", Float32Array, places.length);
    const weights = new Float32Array(2 ** WEIGHT_BITS);
    places.forEach((place, at) => (weights[place] = values[at]));
    return new TextSplitter({
      ...settings.output,
      weights,
      contractions: new Map(settings.output.contractions),
    });
  }

  toSaved() {
    const { weights = new Float32Array(0), contractions, ...lists } = this.conventions;
    const places = indices(weights.length).filter((place) => weights[place] !== 0);
    return {
      settings: { splitter: { contractions: [...contractions], ...lists } },
      arrays: {
        "splitter.places": places,
        "splitter.weights": Float32Array.from(places, (place) => weights[place]),
      },
    };
  }

  split(text: string): SplitSentence[] {
    this.sentenceSplitter ??= SentenceSplitter.english(this.conventions.abbreviations);
    return this.sentenceSplitter
      .split(text)
      .map((sentence) => this.splitWords(sentence.text, sentence.start))
      .filter(({ words }) => words.length > 0);
  }

  /** Splits one sentence, which starts at `offset` in its text. */
  splitWords(sentence: string, offset = 0): SplitSentence {
    const words: string[] = [];
    const offsets: [number, number][] = [];
    const add = (token: string, start: number) => {
      const parts = this.conventions.contractions.get(token);
      if (!parts) {
        words.push(token);
        offsets.push([start, start + token.length]);
        return;
      }
      // Words that are not spelt out in their token, as `de` and `el` are not in `del`, each get all of it.
      const spelt = parts.join("") === token;
      for (const part of parts) {
        words.push(part);
        offsets.push(spelt ? [start, (start += part.length)] : [start, start + token.length]);
      }
    };
    let position = 0;
    const runs = sentence.match(RUN) ?? [];
    for (let index = 0; index < runs.length; index++) {
      const run = runs[index];
      position = sentence.indexOf(run, position);
      let start = 0;
      if (!PLAIN_WORD.test(run))
        for (const cut of this.cutsOf(run, index === runs.length - 1)) {
          add(run.slice(start, cut), offset + position + start);
          start = cut;
        }
      add(start === 0 ? run : run.slice(start), offset + position + start);
      position += run.length;
    }
    return this.phrases.join({ words, offsets });
  }

  private cutsOf(run: string, isLast: boolean): number[] {
    if (run.length > LONGEST_REMEMBERED) return this.findCuts(run, isLast);
    const remembered = this.remembered[Number(isLast)];
    let cuts = remembered.get(run);
    if (cuts) return cuts;
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(run, (cuts = this.findCuts(run, isLast)));
    return cuts;
  }

  private findCuts(run: string, isLast: boolean): number[] {
    const atoms = atomsOf(run);
    const { weights } = this.conventions;
    const features = (this.features = withRoom(this.features, FEATURES_PER_GAP * atoms.length));
    if (weights) gapFeatures(atoms, isLast, features);
    const cuts: number[] = [];
    for (let gap = 0; gap + 1 < atoms.length; gap++) {
      const { rule, start } = atoms[gap + 1];
      if (weights ? cutScore(rule, weights, features, FEATURES_PER_GAP * gap) > 0 : rule === CUT)
        cuts.push(start);
    }
    return cuts;
  }
}
