import { type Controls, type Given, option } from "@woodchuck/core";
import { cooccurrenceOptions } from "../cooccurrence/options";
import { associationOptions } from "../ppmi/ppmi";

export const lsaOptions = /* @__PURE__ */ (() => ({
  dim: option.integer(100, "numbers in each vector; fewer if the matrix has a lower rank", {
    min: 1,
    max: 1024,
  }),
  weighting: option.choice(
    "auto",
    ["auto", "ppmi", "tfidf"],
    "the values of the matrix; auto is tfidf for the context document, and else ppmi",
  ),
  ...associationOptions(),
  singularPower: option.number(
    0.5,
    "a word's vector is its row of U times the singular values to this power",
    { max: 1 },
  ),
  iterations: option.integer(4, "rounds of the randomised SVD; more bring it closer to the exact one", {
    min: 1,
    max: 1000,
  }),
  ...cooccurrenceOptions({ window: 5, windowWeights: "linear" }),
}))();

export type LsaOptions = Given<typeof lsaOptions> & Controls;
