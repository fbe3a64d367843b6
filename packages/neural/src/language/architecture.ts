import { type Layer, linear, type ParameterShape, stack } from "./layers";

export const EMBEDDINGS = "embeddings";
export const OUTPUT_BIAS = "output.bias";
const OUTPUT_TABLE = "output.table";

const TABLE_RANGE = 0.1;

/** A language model's network: embeddings, hidden layers and a softmax. */
export interface Architecture {
  /** How many of the latest tokens are embedded for each prediction. */
  readonly window: number;
  /** From a row for each embedding to a row for each prediction. */
  readonly hidden: Required<Layer>;
  /** The name of the output layer's table. With tied weights it is the embeddings'. */
  readonly outputTable: string;
  readonly parameters: readonly ParameterShape[];
}

/** Puts embeddings of `dim` numbers before `layers`, and a softmax after their `units` outputs. */
export function architectureAround(
  layers: readonly Layer[],
  window: number,
  words: number,
  { dim, units, tied }: { dim: number; units: number; tied: boolean },
): Architecture {
  const hidden = stack(tied && dim !== units ? [...layers, linear("projection", units, dim)] : layers);
  const table = (name: string, columns: number) => ({ name, rows: words, columns, range: TABLE_RANGE });
  return {
    window,
    hidden,
    outputTable: tied ? EMBEDDINGS : OUTPUT_TABLE,
    parameters: [
      table(EMBEDDINGS, dim),
      ...hidden.parameters,
      ...(tied ? [] : [table(OUTPUT_TABLE, units)]),
      { name: OUTPUT_BIAS, rows: words, columns: 1, range: 0 },
    ],
  };
}

export const parameterCount = ({ parameters }: Architecture) =>
  parameters.reduce((sum, { rows, columns }) => sum + rows * columns, 0);
