import {
  Checksum,
  type Controls,
  datasheetOptions,
  encodeUtf8,
  type Given,
  IntList,
  ProgressMeter,
  resolveOptions,
  type Source,
  splitNotes,
  StringTable,
} from "@woodchuck/core";
import { groupBy } from "../group-by";
import { ANY_TAG, composed, formKey, lemmaKey, MAX_WORD_LENGTH, suffixKeys } from "./contexts";
import { type EditRule, ruleBetween } from "./edit-rule";
import { LearnedLemmatizer, type RuleCounts } from "./learned-lemmatizer";
import { type LemmaSentence, noLemmas } from "./lemmatizer";

export const lemmatizerOptions = datasheetOptions;

export type LemmatizerOptions = Given<typeof lemmatizerOptions> & Controls;

/** The most rules kept under a key. */
const MAX_RULES_PER_KEY = 8;

/** Learns lemmas from the sentences of a treebank, in one pass. */
export async function trainLemmatizer(
  sentences: Source<LemmaSentence>,
  { onProgress, signal, ...given }: LemmatizerOptions = {},
): Promise<LearnedLemmatizer> {
  const { notes, options } = splitNotes(resolveOptions(lemmatizerOptions, given));
  const { types, datasheet } = await countTypes(sentences, { onProgress, signal });

  const meter = new ProgressMeter({ onProgress, signal }, "learning", "words", types.length);
  const counter = new RuleCounter();
  const ruleNumbers = new StringTable();
  const rules: EditRule[] = [];
  for (const { form, lemma, tag, count } of types) {
    const rule = ruleBetween(form, lemma);
    const id = ruleNumbers.add(JSON.stringify(rule));
    rules[id] = rule;
    for (const context of new Set([tag, ANY_TAG])) {
      counter.add(formKey(form, context), id, count);
      counter.keys.add(lemmaKey(lemma, context));
      // New words behave as rare ones do, so a word has one vote however frequent it is.
      for (const key of suffixKeys(form, context)) counter.add(key, id, 1);
    }
    if (meter.advance(1)) await meter.pause();
  }
  const tags = [...new Set(types.map(({ tag }) => tag))].filter((tag) => tag !== ANY_TAG).sort();
  const training = { forms: new Set(types.map(({ form }) => form)).size };
  const provenance = { kind: "lemmatizer", options, training, datasheet: { ...datasheet, ...notes } };
  return new LearnedLemmatizer(provenance, tags, rules, counter.finish(rules.length));
}

/** Counts each different triple of form, lemma and tag. */
async function countTypes(sentences: Source<LemmaSentence>, controls: Controls) {
  const meter = new ProgressMeter(controls, "reading", "words");
  const numbers = new StringTable();
  const types: { form: string; lemma: string; tag: string; count: number }[] = [];
  let [sentenceCount, tokens, skipped] = [0, 0, 0];
  for await (const { words } of sentences) {
    sentenceCount++;
    for (const { form, lemma, upos: tag = ANY_TAG } of words) {
      if (!lemma || Math.max(form.length, lemma.length) > MAX_WORD_LENGTH) {
        skipped++;
        continue;
      }
      tokens++;
      const id = numbers.add(`${form}\t${lemma}\t${tag}`);
      types[id] ??= { form: composed(form), lemma: composed(lemma), tag, count: 0 };
      types[id].count++;
    }
    if (meter.advance(words.length)) await meter.pause();
  }
  if (tokens === 0) throw noLemmas();
  if (skipped > 0) {
    const message = `passed over ${skipped} words that have no lemma or are over ${MAX_WORD_LENGTH} characters long`;
    controls.onProgress?.({ type: "note", message });
  }
  const hash = new Checksum()
    .update(numbers.toArrays().bytes)
    .update(encodeUtf8(types.map(({ count }) => count).join()));
  return { types, datasheet: { sentences: sentenceCount, tokens, hash: hash.toString() } };
}

/** Counts rules by key. Votes are listed as they come, and summed once they are grouped. */
class RuleCounter {
  readonly keys = new StringTable();
  private readonly keyIds = new IntList();
  private readonly ruleIds = new IntList();
  private readonly counts = new IntList();

  add(key: string, ruleId: number, count: number): void {
    this.keyIds.push(this.keys.add(key));
    this.ruleIds.push(ruleId);
    this.counts.push(count);
  }

  finish(ruleCount: number): RuleCounts {
    const { keys } = this;
    const votes = groupBy(this.keyIds.view(), keys.size);
    const first = new Int32Array(keys.size + 1);
    const [ruleIds, counts] = [new IntList(), new IntList()];
    const sums = new Int32Array(ruleCount);
    for (let key = 0; key < keys.size; key++) {
      const seen: number[] = [];
      for (let at = votes.first[key]; at < votes.first[key + 1]; at++) {
        const ruleId = this.ruleIds.items[votes.order[at]];
        if (sums[ruleId] === 0) seen.push(ruleId);
        sums[ruleId] += this.counts.items[votes.order[at]];
      }
      if (seen.length > 1) seen.sort((a, b) => sums[b] - sums[a]);
      seen.forEach((ruleId, rank) => {
        if (rank < MAX_RULES_PER_KEY) {
          ruleIds.push(ruleId);
          counts.push(sums[ruleId]);
        }
        sums[ruleId] = 0;
      });
      first[key + 1] = ruleIds.length;
    }
    return { keys, first, ruleIds: ruleIds.view(), counts: counts.view() };
  }
}
