import { type Given, option, type Resolved } from "@woodchuck/core";
import { type NetworkControls, networkOptions } from "../language/options";
import { shapeOptions } from "./architecture";

function declareOptions() {
  return {
    preset: option.choice(
      "none",
      ["none", "small", "medium"],
      "a configuration of Zaremba et al. 2014; other options override it",
    ),
    ...shapeOptions(),
    batchSize: option.integer(undefined, "streams of text in a step (default: up to 32)", { min: 1 }),
    bptt: option.integer(undefined, "the tokens that backpropagation goes back through (default: 20)", {
      min: 1,
    }),
    ...networkOptions(),
  };
}

export const rnnlmOptions = /* @__PURE__ */ declareOptions();

export type RnnlmSettings = Resolved<typeof rnnlmOptions>;

export interface RnnlmOptions extends Given<typeof rnnlmOptions>, NetworkControls {}
