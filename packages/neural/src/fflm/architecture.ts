import { option, resolveOptions } from "@woodchuck/core";
import { type Architecture, architectureAround } from "../language/architecture";
import { concatenation, dropout, linear, nonlinearity } from "../language/layers";
import { DEPTH, WIDTH } from "../language/options";
import { activations } from "../ops/dense-ops";

export function shapeOptions() {
  return {
    order: option.integer(5, "the tokens in an n-gram, with the one predicted", { min: 2, max: 64 }),
    activation: option.choice("relu", activations, "the hidden layers' activation"),
    layers: option.integer(1, "hidden layers", DEPTH),
    units: option.integer(undefined, "the width of each layer (default: three times dim)", WIDTH),
    dim: option.integer(
      undefined,
      "the numbers in a token's embedding (default: 64 or 128 by the text's size)",
      WIDTH,
    ),
    tied: option.flag(true, "use the embeddings as the output layer's weights"),
  };
}

/** Hidden layers over the joined embeddings of the last `order` − 1 tokens (Bengio et al. 2003). */
export function fflmArchitecture(shape: object, words: number): Architecture {
  const { order, activation, layers, units = 1, dim = 1, tied } = resolveOptions(shapeOptions(), shape);
  const window = order - 1;
  const hidden = Array.from({ length: layers }, (_, layer) => [
    dropout,
    linear(`layers.${layer}`, layer === 0 ? window * dim : units, units),
    nonlinearity(activation),
  ]);
  return architectureAround([concatenation(window), ...hidden.flat(), dropout], window, words, {
    dim,
    units,
    tied,
  });
}
