import { argmax, option, type Random, type Resolved, topIndices } from "@woodchuck/core";

export const samplingOptions = {
  temperature: /* @__PURE__ */ option.number(
    1,
    "below 1 favours likely tokens, above 1 unlikely ones; 0 always takes the likeliest",
    { max: 100 },
  ),
  topK: /* @__PURE__ */ option.integer(undefined, "draw from only this many of the likeliest tokens", {
    min: 1,
  }),
  topP: /* @__PURE__ */ option.number(
    1,
    "draw from the fewest tokens that hold this much of the probability",
    {
      max: 1,
    },
  ),
};

/** Most nuclei are small, and finding a few tokens is far quicker than sorting them all. */
const FIRST_NUCLEUS = 256;

/**
 * Draws a position in proportion to `weights`, which it overwrites, or gives −1 if all are 0.
 * Temperature applies first, then top-k, and then top-p (Holtzman et al. 2020) among what is left.
 */
export function sample(
  weights: Float64Array,
  { temperature, topK, topP }: Resolved<typeof samplingOptions>,
  random: Random,
): number {
  const best = argmax(weights);
  const highest = weights[best];
  if (!(highest > 0)) return -1;
  if (temperature === 0) return best;
  // Dividing by the highest weight keeps a low temperature from rounding them all to 0.
  if (temperature !== 1)
    for (let id = 0; id < weights.length; id++) weights[id] = (weights[id] / highest) ** (1 / temperature);
  if (topK === undefined && topP === 1) return draw(weights, random);
  const ids = nucleus(weights, topK, topP);
  return ids[draw(weightsOf(ids, weights), random)];
}

function nucleus(weights: Float64Array, topK: number | undefined, topP: number): number[] {
  let count = topK ?? FIRST_NUCLEUS;
  let ids = topIndices(weights, count);
  const wanted = topP * sum(topK === undefined ? weights : weightsOf(ids, weights));
  for (;;) {
    let held = 0;
    const last = ids.findIndex((id) => (held += weights[id]) >= wanted);
    if (last >= 0) return ids.slice(0, last + 1);
    if (topK !== undefined || count >= weights.length) return ids;
    ids = topIndices(weights, (count *= 8));
  }
}

function draw(weights: Float64Array, random: Random): number {
  let left = random.float() * sum(weights);
  for (let at = 0; at < weights.length; at++) if ((left -= weights[at]) < 0) return at;
  // Rounding can leave a little over.
  return argmax(weights);
}

const weightsOf = (ids: readonly number[], weights: Float64Array) =>
  Float64Array.from(ids, (id) => weights[id]);

function sum(weights: Float64Array): number {
  let total = 0;
  for (let at = 0; at < weights.length; at++) total += weights[at];
  return total;
}
