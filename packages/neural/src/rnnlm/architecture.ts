import { option, resolveOptions } from "@woodchuck/core";
import { type Architecture, architectureAround } from "../language/architecture";
import { dropout, recurrent } from "../language/layers";
import { DEPTH, WIDTH } from "../language/options";
import { activations } from "../ops/dense-ops";

export function shapeOptions() {
  return {
    cell: option.choice("lstm", ["lstm", "gru", "elman"], "the recurrent cell"),
    activation: option.choice("tanh", activations, "elman: the activation"),
    layers: option.integer(undefined, "stacked recurrent layers (default: 1)", DEPTH),
    units: option.integer(
      undefined,
      "the width of each layer (default: dim, or 128 or 256 by the text's size)",
      WIDTH,
    ),
    dim: option.integer(undefined, "the numbers in a token's embedding (default: units)", WIDTH),
    tied: {
      ...option.flag(true, "use the embeddings as the output layer's weights (default: on)"),
      fallback: undefined as boolean | undefined,
    },
  };
}

/** Recurrent layers over one embedding at a time. Dropout spares the recurrent connections (Zaremba et al. 2014). */
export function rnnlmArchitecture(shape: object, words: number): Architecture {
  const {
    cell,
    activation,
    layers = 1,
    units = 1,
    dim = units,
    tied = true,
  } = resolveOptions(shapeOptions(), shape);
  const hidden = Array.from({ length: layers }, (_, layer) => [
    dropout,
    recurrent(`layers.${layer}`, layer === 0 ? dim : units, { cell, activation, units }),
  ]);
  return architectureAround([...hidden.flat(), dropout], 1, words, { dim, units, tied });
}
