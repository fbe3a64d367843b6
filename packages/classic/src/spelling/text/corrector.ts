import type { LanguageModel } from "@woodchuck/core";
import type { CorrectionSettings } from "../options";
import { rankByCost, type Suggestion } from "../suggestions";
import { casingOf, writtenLike } from "../words";
import { Alternatives, type SpellerTools } from "./alternatives";
import { Context, type Reading } from "./context";
import type { Piece } from "./scan";

/** A word of the text, and what it may stand for. */
export interface Finding {
  readonly word: string;
  /** Offsets into the original text, as `slice` takes them. */
  readonly start: number;
  readonly end: number;
  /** Likeliest first. The word as it was typed competes with the others. */
  readonly suggestions: Suggestion[];
}

export interface CorrectedText {
  readonly text: string;
  /** The words that were replaced, each by its first suggestion. */
  readonly corrections: Finding[];
  /** Words that are not in the lexicon, but may well be right. */
  readonly unknown: Finding[];
}

type Findings = Omit<CorrectedText, "text">;

/** How many later pieces vote on a word. */
const LOOKAHEAD = 2;
/** A reading that costs this much more than the best has no chance worth reporting. */
const NEGLIGIBLE = 12;
/** A capital that opens a sentence may also open a name. */
const NAME_TRUST = 5;
/** The longer an unknown word is, the less likely it is to be a name that lies near a known word by chance. */
const unknownNameTrust = (length: number) => Math.max(0, 4.5 - length / 2);
/** Harm is worse than a miss, so a change must be twice as likely as the word that was typed. */
const CHANGE_MARGIN = Math.LN2;
/** An unknown word that recurs vouches for itself, but only so far, as people repeat their errors too. */
const MOST_VOUCHED = 4;
const LEAVE_ALONE = Infinity;

/** Corrects running text from left to right, weighing each word against its neighbours on both sides. */
export class Corrector {
  private readonly context: Context;
  private readonly alternatives: Alternatives;

  constructor(
    private readonly tools: SpellerTools,
    readonly model?: LanguageModel,
  ) {
    this.context = new Context(model);
    this.alternatives = new Alternatives(tools, this.context);
  }

  /** `counts` says how often the document has each word. */
  correct(
    text: string,
    sentences: readonly Piece[][],
    counts: ReadonlyMap<string, number>,
    settings: CorrectionSettings,
  ): CorrectedText {
    const findings: Findings = { corrections: [], unknown: [] };
    for (const sentence of sentences) this.checkSentence(sentence, counts, settings, findings);
    const { corrections, unknown } = findings;
    let [corrected, copied] = ["", 0];
    for (const { start, end, suggestions } of corrections) {
      corrected += text.slice(copied, start) + suggestions[0].word;
      copied = end;
    }
    return { text: corrected + text.slice(copied), corrections, unknown };
  }

  private checkSentence(
    pieces: readonly Piece[],
    counts: ReadonlyMap<string, number>,
    settings: CorrectionSettings,
    findings: Findings,
  ): void {
    const { context, alternatives } = this;
    const typed = pieces.map(({ key }) => alternatives.lookUp(key));
    const readings = typed.map(({ asTyped }) => asTyped);
    const firstWord = pieces.findIndex(({ isWord }) => isWord);
    const words = pieces.filter(({ isWord }) => isWord);
    const isShouted = words.length > 2 && words.every(({ text }) => text === text.toUpperCase());
    let state = context.start();
    pieces.forEach((piece, at) => {
      const { isKnown } = typed[at];
      const vouched = isKnown ? 0 : Math.min(MOST_VOUCHED, Math.log(counts.get(piece.key) ?? 1));
      const trust = settings.caution + vouched + this.trustIn(piece, at === firstWord, isShouted, settings);
      if (trust !== LEAVE_ALONE && (!isKnown || (this.model && settings.realWords))) {
        const following = readings.slice(at + 1, at + 1 + LOOKAHEAD);
        const weighed = this.weigh(piece, state, following, trust);
        const best = weighed.reduce((a, b) => (b.cost < a.cost ? b : a));
        const isChanged = best.cost < weighed[0].cost - CHANGE_MARGIN;
        if (!isKnown || isChanged) {
          const { text: word, start } = piece;
          findings[isChanged ? "corrections" : "unknown"].push({
            word,
            start,
            end: start + word.length,
            suggestions: rankByCost(weighed, settings.top),
          });
          if (isChanged) readings[at] = best.reading;
        }
      }
      state = context.after(state, readings[at]);
    });
  }

  /** The cost of each reading of a word in its place, starting with the word as it was typed. */
  private weigh({ key, text }: Piece, state: unknown, following: readonly Reading[], trust: number) {
    const { context, alternatives } = this;
    const { asTyped, isKnown } = alternatives.lookUp(key);
    let least = context.costOf(state, asTyped, following) - trust;
    const weighed = [{ word: text, reading: asTyped, cost: least }];
    // Most words are right, so the rivals of a known word are dropped as soon as they fall behind.
    const slack = isKnown ? 0 : NEGLIGIBLE;
    for (const reading of alternatives.of(key)) {
      const cost = context.costOf(state, reading, following, least + slack);
      if (cost > least + slack) continue;
      weighed.push({ word: writtenLike(text, reading.word), reading, cost });
      if (!isKnown) least = Math.min(least, cost);
    }
    return weighed;
  }

  /** How much the look of a word speaks for leaving it as it is, in nats. */
  private trustIn(
    { key, text, isWord }: Piece,
    isFirst: boolean,
    isShouted: boolean,
    { names }: CorrectionSettings,
  ) {
    const { lexicon } = this.tools;
    const { alphabet, habits } = lexicon;
    if (!isWord || key.length < 2) return LEAVE_ALONE;
    // A letter that the lexicon has never seen marks a word of another language.
    for (const letter of key) if (!alphabet.has(letter) && letter !== "'") return LEAVE_ALONE;
    const casing = text === key ? "lower" : casingOf(text);
    if (casing === "lower" || names) return 0;
    const mayBeCommon = casing === "upper" ? isShouted : isFirst || !habits.capitalsMarkNames;
    if (!mayBeCommon) return LEAVE_ALONE;
    return lexicon.has(key) || !isFirst ? NAME_TRUST : unknownNameTrust(key.length);
  }
}
