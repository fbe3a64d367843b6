import {
  decodeModel,
  type Model,
  ModelFileError,
  type Provenance,
  savedArray,
  type SavedModel,
  type StringTable,
  UNKNOWN,
  wordsFromSaved,
  wordsToArrays,
} from "@woodchuck/core";
import { ANY_TAG, composed, formKey, lemmaKey, MAX_WORD_LENGTH, suffixKeys } from "./contexts";
import { applyRule, type EditRule, isCasing } from "./edit-rule";
import type { Lemmatizer } from "./lemmatizer";

/** How often each rule was seen under each key. Key k has the entries from `first[k]`, most frequent first. */
export interface RuleCounts {
  readonly keys: StringTable;
  readonly first: Int32Array;
  readonly ruleIds: Int32Array;
  readonly counts: Int32Array;
}

// Chosen on the dev sets of an English and a Lithuanian treebank.
/** How many words' worth of trust a shorter ending gets beside a longer one. */
const SMOOTHING = 5;
/** How much likelier a lemma is for having been seen in training. */
const KNOWN_LEMMA_ODDS = 100;

/** Looks a word up by form and tag. For a new word, the words that end like it vote on a rule. */
export class LearnedLemmatizer implements Lemmatizer, Model {
  readonly family = "lemmatizer";
  private readonly knownTags: ReadonlySet<string>;

  constructor(
    readonly provenance: Provenance,
    readonly tags: readonly string[],
    private readonly rules: readonly EditRule[],
    private readonly table: RuleCounts,
  ) {
    this.knownTags = new Set(tags);
  }

  static fromSaved(this: void, saved: SavedModel): LearnedLemmatizer {
    const keys = wordsFromSaved(saved);
    const first = savedArray(saved, "first", Int32Array, keys.size + 1);
    const ruleIds = savedArray(saved, "rules", Int32Array, first[keys.size]);
    const counts = savedArray(saved, "counts", Int32Array, ruleIds.length);
    const { tags, rules } = saved.settings;
    const sound =
      isTextList(tags) &&
      Array.isArray(rules) &&
      rules.every((rule) => isTextList(rule) && rule.length === 5 && isCasing(rule[0])) &&
      ruleIds.every((id) => id >= 0 && id < rules.length) &&
      first.every((start, key) => start >= (first[key - 1] ?? 0));
    if (!sound) throw new ModelFileError("the lemmatizer's rules are damaged");
    const edits = (rules as [EditRule["casing"], string, string, string, string][]).map(
      ([casing, oldStart, newStart, oldEnd, newEnd]) => ({ casing, oldStart, newStart, oldEnd, newEnd }),
    );
    return new LearnedLemmatizer(saved.provenance, tags, edits, { keys, first, ruleIds, counts });
  }

  toSaved(): SavedModel {
    const { keys, first, ruleIds, counts } = this.table;
    const rules = this.rules.map((rule) => [
      rule.casing,
      rule.oldStart,
      rule.newStart,
      rule.oldEnd,
      rule.newEnd,
    ]);
    return {
      structure: "lemmatizer",
      provenance: this.provenance,
      settings: { tags: this.tags, rules },
      arrays: { ...wordsToArrays(keys), first, rules: ruleIds, counts },
    };
  }

  get ruleCount(): number {
    return this.rules.length;
  }

  /** A tag that training did not see counts as none. */
  lemmatize(word: string, tag = ANY_TAG): string {
    if (word.length > MAX_WORD_LENGTH) return word;
    const form = composed(word);
    const known = this.knownTags.has(tag) ? tag : ANY_TAG;
    return this.recall(form, known) ?? this.recall(form.toLowerCase(), known) ?? this.guess(form, known);
  }

  private recall(form: string, tag: string): string | undefined {
    const { keys, first, ruleIds } = this.table;
    const key = keys.idOf(formKey(form, tag));
    return key === UNKNOWN ? undefined : applyRule(this.rules[ruleIds[first[key]]], form);
  }

  /** P(rule | ending) = (count + SMOOTHING · P(rule | shorter ending)) / (total + SMOOTHING) */
  private guess(form: string, tag: string): string {
    const { keys, first, ruleIds, counts } = this.table;
    const scores = new Map<string, number>();
    let weight = 1;
    for (const suffixKey of suffixKeys(form, tag).reverse()) {
      const key = keys.idOf(suffixKey);
      if (key === UNKNOWN) continue;
      let total = SMOOTHING;
      for (let entry = first[key]; entry < first[key + 1]; entry++) total += counts[entry];
      for (let entry = first[key]; entry < first[key + 1]; entry++) {
        const lemma = applyRule(this.rules[ruleIds[entry]], form);
        if (lemma) scores.set(lemma, (scores.get(lemma) ?? 0) + (weight * counts[entry]) / total);
      }
      weight *= SMOOTHING / total;
    }
    let best = form;
    let bestScore = 0;
    for (const [lemma, probability] of scores) {
      if (probability * KNOWN_LEMMA_ODDS <= bestScore) continue;
      const score = probability * (keys.idOf(lemmaKey(lemma, tag)) === UNKNOWN ? 1 : KNOWN_LEMMA_ODDS);
      if (score <= bestScore) continue;
      best = lemma;
      bestScore = score;
    }
    return best;
  }
}

const isTextList = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === "string");

export const lemmatizerLoaders = { lemmatizer: LearnedLemmatizer.fromSaved };

/** Opens a lemmatizer from the bytes of its file. */
export function decodeLemmatizer(file: Uint8Array | ArrayBuffer): LearnedLemmatizer {
  return decodeModel(file, lemmatizerLoaders);
}
