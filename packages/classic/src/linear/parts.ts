import { type Arrays, ModelFileError, savedArray, type SavedModel } from "@woodchuck/core";
import * as v from "valibot";
import type { Featurizer } from "../features/featurizer";
import { schemes } from "../weighting/options";
import { spansOf, Weighting } from "../weighting/weighting";
import { headArrays, headFromSaved, headSchema, headSettings } from "./head";
import type { LinearParameters } from "./learner";
import { decodeWeights, encodeWeights, type WeightBits } from "./weight-codec";

/** One function of a document's counts, linear unless it has a head. A classifier's scores are the sum of its parts'. */
export interface Part extends LinearParameters {
  readonly weighting: Weighting;
}

const partsSchema = v.pipe(
  v.array(
    v.object({ scheme: v.picklist(schemes), lengths: v.array(v.number()), head: v.optional(headSchema) }),
  ),
  v.nonEmpty(),
);

/** The factors of measurements span too many magnitudes for 8 bits. */
export const factorBits = (blocks: Featurizer["blocks"], bits: WeightBits) =>
  blocks.some(({ numeric }) => numeric) ? 32 : bits;

export function partsToSaved(
  parts: readonly Part[],
  { blocks }: Featurizer,
  bits: WeightBits,
): Pick<SavedModel, "settings" | "arrays"> {
  const arrays = parts.map(
    ({ weighting: { factors, centres }, weights, bias, base, head }, index): Arrays => ({
      ...encodeWeights(`part${index}.weights`, weights, bits),
      ...(factors && encodeWeights(`part${index}.factors`, factors, factorBits(blocks, bits))),
      ...(centres && encodeWeights(`part${index}.centres`, centres, 32)),
      ...(base && { [`part${index}.base`]: base }),
      ...(head && headArrays(`part${index}`, head)),
      [`part${index}.bias`]: Float64Array.from(bias),
    }),
  );
  return {
    settings: {
      parts: parts.map(({ weighting: { scheme, lengths }, head }) => ({
        scheme,
        lengths,
        ...(head && { head: headSettings(head) }),
      })),
    },
    arrays: Object.fromEntries(arrays.flatMap((own) => Object.entries(own))),
  };
}

/** `columnChoices` are the numbers of scores that suit the model's labels. */
export function partsFromSaved(
  saved: SavedModel,
  { size, blocks }: Featurizer,
  columnChoices: readonly number[],
  bits: WeightBits,
): Part[] {
  const parts = v.safeParse(partsSchema, saved.settings.parts);
  if (!parts.success) throw new ModelFileError("the list of weights is damaged");
  return parts.output.map(({ scheme, lengths, head }, index) => {
    const name = `part${index}`;
    const has = (array: string) => Object.hasOwn(saved.arrays, `${name}.${array}`);
    const bias = savedArray(saved, `${name}.bias`, Float64Array);
    if (
      !columnChoices.includes(head?.widths.at(-1) ?? bias.length) ||
      (scheme === "tfidf" && lengths.length !== spansOf(blocks).length)
    )
      throw new ModelFileError("the weights do not fit the labels and features");
    const factors = has("factors")
      ? decodeWeights(saved, `${name}.factors`, size, factorBits(blocks, bits))
      : undefined;
    const centres = has("centres") ? decodeWeights(saved, `${name}.centres`, size, 32) : undefined;
    return {
      weighting: new Weighting(blocks, { scheme, factors, centres, lengths }),
      weights: decodeWeights(saved, `${name}.weights`, size * bias.length, bits),
      base: has("base") ? savedArray(saved, `${name}.base`, Float64Array, bias.length) : undefined,
      bias,
      ...(head && { head: headFromSaved(saved, name, head, bias.length) }),
    };
  });
}
