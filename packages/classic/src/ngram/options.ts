import {
  type Controls,
  datasheetOptions,
  type Given,
  option,
  type Option,
  OptionError,
  quote,
  type Resolved,
  type Source,
} from "@woodchuck/core";
import * as v from "valibot";
import { languageVocabularyOptions } from "../language/vocabulary/options";
import { memoryOptions } from "../workspace/options";

export const MAX_ORDER = 32;

function declareOptions() {
  const prune: Option<string | number | readonly number[] | undefined> = {
    ...option.text(
      "drop n-grams seen no more often than this: one count for bigrams and up, or one an order, as in 0,0,1",
    ),
    schema: v.union([v.string(), v.number(), v.array(v.number())], "a count or a list of counts"),
  };
  return {
    order: option.integer(5, "the most tokens in an n-gram", { min: 1, max: MAX_ORDER }),
    smoothing: option.choice(
      "modified-kneser-ney",
      ["modified-kneser-ney", "kneser-ney", "interpolation", "stupid-backoff", "add-k", "mle"],
      "how unseen n-grams get their share",
    ),
    discount: option.number(undefined, "kneser-ney: the discount (default: estimated for each order)", {
      min: 1e-9,
      max: 1,
    }),
    k: option.number(undefined, "add-k: what is added to every count (default: 1)", { min: 1e-9 }),
    alpha: option.number(undefined, "stupid-backoff: the factor for each step back (default: 0.4)", {
      min: 1e-9,
      max: 1,
    }),
    prune,
    ...languageVocabularyOptions,
    ...memoryOptions,
    threads: option.integer(undefined, "the most threads to count on (default: all cores)", {
      min: 1,
      max: 256,
    }),
    ...datasheetOptions,
  };
}

export const ngramOptions = /* @__PURE__ */ declareOptions();

export type NgramSettings = Resolved<typeof ngramOptions>;

export interface NgramOptions extends Given<typeof ngramOptions>, Controls {
  /** Held-out text, on which `interpolation` fits its weights. */
  dev?: Source<string>;
}

/** Refuses an option that the chosen smoothing would ignore. */
export function checkSmoothing(settings: NgramSettings, dev: unknown): void {
  const owners = { discount: "kneser-ney", k: "add-k", alpha: "stupid-backoff", dev: "interpolation" };
  const given: Record<string, unknown> = { ...settings, dev };
  for (const [name, owner] of Object.entries(owners)) {
    if (given[name] !== undefined && settings.smoothing !== owner)
      throw new OptionError(`\`${name}\` goes only with \`smoothing\` ${owner}`);
  }
  if (settings.smoothing === "interpolation" && dev === undefined)
    throw new OptionError("interpolation fits its weights on held-out text; give some with `dev`");
}

/** The pruning threshold by order, from order 0. The last one given holds for all higher orders. */
export function pruningThresholds({ prune: counts = 0, order }: NgramSettings): number[] {
  const prune = String(counts);
  if (!/^\d{1,9}([, ]+\d{1,9})*$/.test(prune.trim()))
    throw new OptionError(`\`prune\` must be a count or a list such as 0,0,1, not ${quote(prune)}`);
  const given = prune.trim().split(/[, ]+/).map(Number);
  if (given.length > order)
    throw new OptionError(`\`prune\` lists ${given.length} counts for ${order} orders`);
  if (given.length === 1) given.unshift(0);
  if (given[0] !== 0)
    throw new OptionError("a list for `prune` must start with 0; to drop rare words, use `minCount`");
  // Otherwise an n-gram could outlive its context.
  if (given.some((count, at) => count < given[at - 1]))
    throw new OptionError("the counts for `prune` must not fall from one order to the next");
  return [0, ...Array.from({ length: order }, (_, at) => given[Math.min(at, given.length - 1)])];
}
