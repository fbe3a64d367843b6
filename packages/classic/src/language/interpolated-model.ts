import {
  DataError,
  type LanguageModel,
  type Loaders,
  ModelFileError,
  type Provenance,
  quote,
  type SavedModel,
  type Step,
  type TokenVocabulary,
  UNKNOWN,
} from "@woodchuck/core";
import * as v from "valibot";
import { nested, within } from "../features/packing";

type Pair<Item> = readonly [first: Item, second: Item];

const fields = v.record(v.string(), v.unknown());
const partSchema = v.object({
  structure: v.string(),
  provenance: v.object({ kind: v.string(), options: fields, training: fields, datasheet: fields }),
  settings: fields,
});
const settingsSchema = v.object({
  weight: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
  parts: v.strictTuple([partSchema, partSchema]),
});

/** p(w|h) = λ p₁(w|h) + (1 − λ) p₂(w|h). It reads text as the first model does, and has its ids. */
export class InterpolatedModel implements LanguageModel<Pair<unknown>> {
  readonly family = "language-model";
  readonly normalized = true;
  readonly vocabulary: TokenVocabulary;
  readonly remembersSentences: boolean;
  private readonly secondIds: Int32Array;

  constructor(
    readonly parts: Pair<LanguageModel>,
    /** λ, the share of the first model. */
    readonly weight: number,
    readonly provenance: Provenance,
  ) {
    this.vocabulary = parts[0].vocabulary;
    this.remembersSentences = parts.some((part) => part.remembersSentences);
    this.secondIds = matchIds(parts[0].vocabulary, parts[1].vocabulary);
  }

  /** `loaders` open the two parts. */
  static fromSaved(saved: SavedModel, loaders: Loaders<LanguageModel>): InterpolatedModel {
    const settings = v.safeParse(settingsSchema, saved.settings);
    if (!settings.success) throw new ModelFileError("the description of the interpolated models is damaged");
    const [first, second] = settings.output.parts.map((part, index) => {
      if (!Object.hasOwn(loaders, part.structure))
        throw new ModelFileError(`part of the model is a ${part.structure} model; pass a loader for it`);
      return loaders[part.structure]({ ...part, arrays: within(`parts.${index}`, saved.arrays) });
    });
    return new InterpolatedModel([first, second], settings.output.weight, saved.provenance);
  }

  toSaved(): SavedModel {
    const saved = this.parts.map((part) => part.toSaved());
    const parts = saved.map(({ structure, provenance, settings }) => ({ structure, provenance, settings }));
    return {
      structure: "interpolated",
      provenance: this.provenance,
      settings: { weight: this.weight, parts },
      arrays: { ...nested("parts.0", saved[0].arrays), ...nested("parts.1", saved[1].arrays) },
    };
  }

  start(): Pair<unknown> {
    return [this.parts[0].start(), this.parts[1].start()];
  }

  advance(state: Pair<unknown>, id: number): Step<Pair<unknown>> {
    const [first, second] = this.parts.map((part, index) =>
      part.advance(state[index], index === 0 ? id : this.secondIds[id]),
    );
    return {
      log10Probability: this.mix(first.log10Probability, second.log10Probability),
      state: [first.state, second.state],
    };
  }

  distribution(state: Pair<unknown>): Float64Array {
    const { weight, secondIds } = this;
    const [mixed, second] = this.parts.map((part, index) => part.distribution(state[index]));
    for (let id = 0; id < mixed.length; id++)
      mixed[id] = weight * mixed[id] + (1 - weight) * second[secondIds[id]];
    return mixed;
  }

  scoreIds(
    ids: Int32Array,
    after?: Pair<unknown>,
  ): { log10Probabilities: Float32Array; state: Pair<unknown> } {
    const [first, second] = this.scoreParts(ids, after);
    const log10Probabilities = new Float32Array(ids.length);
    for (let at = 0; at < ids.length; at++)
      log10Probabilities[at] = this.mix(first.log10Probabilities[at], second.log10Probabilities[at]);
    return { log10Probabilities, state: [first.state, second.state] };
  }

  /** What `scoreIds` of each model gives. */
  scoreParts(ids: Int32Array, after?: Pair<unknown>) {
    const inSecond = ids.map((id) => this.secondIds[id]);
    return [this.parts[0].scoreIds(ids, after?.[0]), this.parts[1].scoreIds(inSecond, after?.[1])] as const;
  }

  private mix(first: number, second: number): number {
    const { weight } = this;
    return Math.log10(weight * Math.exp(Math.LN10 * first) + (1 - weight) * Math.exp(Math.LN10 * second));
  }
}

/** The vocabularies must hold the same tokens: `<unk>` would otherwise mean different things in the two. */
function matchIds(first: TokenVocabulary, second: TokenVocabulary): Int32Array {
  const idsIn = (from: TokenVocabulary, to: TokenVocabulary, name: string) =>
    new Int32Array(from.size).map((_, id) => {
      const found = to.idOf(from.tokenAt(id));
      if (found !== UNKNOWN) return found;
      throw new DataError(
        `only the ${name} model knows ${quote(from.tokenAt(id))}; train both with one \`vocabulary\``,
      );
    });
  if (second.size > first.size) idsIn(second, first, "second");
  return idsIn(first, second, "first");
}
