import { type Given, option, OptionError, type Resolved, resolveOptions } from "@woodchuck/core";

/** Options of `align` and `distanceTable`. */
export const costOptions = /* @__PURE__ */ (() => ({
  insertionCost: option.number(1, "cost of inserting an item"),
  deletionCost: option.number(1, "cost of deleting an item"),
  substitutionCost: option.number(1, "cost of replacing an item with another"),
  transpositionCost: option.number(1, "cost of swapping two neighbours"),
  transpositions: option.choice(
    "none",
    ["none", "restricted", "damerau"],
    "whether neighbours may swap; damerau also allows edits between the two",
  ),
}))();

/** Options of `editDistance`. */
export const distanceOptions = /* @__PURE__ */ (() => ({
  ...costOptions,
  maxDistance: option.number(undefined, "give up past this distance", { max: Infinity }),
}))();

interface CostFunctions<Item> {
  insertionCost?: (item: Item) => number;
  deletionCost?: (item: Item) => number;
  /** Asked only about items that differ. */
  substitutionCost?: (from: Item, to: Item) => number;
}

type Fixed = Given<typeof costOptions>;

export type CostOptions<Item = string> = Omit<Fixed, keyof CostFunctions<Item>> & {
  [Name in keyof CostFunctions<Item>]: number | CostFunctions<Item>[Name];
};

export type DistanceOptions<Item = string> = CostOptions<Item> & { maxDistance?: number };

/** Checked options. Where a cost is in `functions`, its number is not used. */
export type Costs<Item> = Resolved<typeof costOptions> & {
  maxDistance?: number;
  functions?: CostFunctions<Item>;
};

export function resolveCosts<Item>(schema: typeof costOptions, given: DistanceOptions<Item>): Costs<Item> {
  let fixed = given;
  let functions: CostFunctions<Item> | undefined;
  for (const name of ["insertionCost", "deletionCost", "substitutionCost"] as const) {
    if (typeof given[name] !== "function") continue;
    functions = { ...functions, [name]: given[name] };
    fixed = { ...fixed, [name]: undefined };
  }
  const costs: Costs<Item> = resolveOptions(schema, fixed);
  costs.functions = functions;
  if (costs.transpositions === "none" && costs.transpositionCost !== 1) {
    throw new OptionError("`transpositionCost` needs `transpositions` set to restricted or damerau");
  }
  // Lowrance and Wagner's condition: below it, moving an item by many swaps can win, which they do not try.
  const gapsAreFixed = !functions?.insertionCost && !functions?.deletionCost;
  const swapsAreDear = 2 * costs.transpositionCost >= costs.insertionCost + costs.deletionCost;
  if (costs.transpositions === "damerau" && !(gapsAreFixed && swapsAreDear)) {
    throw new OptionError(
      "damerau needs fixed numbers for `insertionCost` and `deletionCost`, " +
        "and a `transpositionCost` of at least their mean",
    );
  }
  return costs;
}

export const isLevenshtein = <Item>(costs: Costs<Item>) =>
  costs.insertionCost === 1 &&
  costs.deletionCost === 1 &&
  costs.substitutionCost === 1 &&
  costs.transpositions === "none" &&
  !costs.functions;
