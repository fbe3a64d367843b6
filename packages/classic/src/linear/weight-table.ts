import { kernelBytes, LimitError, type SparseMatrix } from "@woodchuck/core";
import { weightTableKernel } from "../generated/kernels";
import type { LinearParameters } from "./learner";

type Pass = (
  table: number,
  rowBytes: number,
  features: number,
  values: number,
  count: number,
  labels: number,
  scale?: number,
) => void;

const PAGE_BYTES = 2 ** 16;
const MAX_BYTES = 2 ** 31;
const CACHE_LINE = 16;

let compiled: WebAssembly.Module | undefined;

/**
 * The weights of an online learner, which looks at one example at a time: `score` it, write `steps`, and
 * `update`. The bias is one more feature, of value `biasValue`. A SIMD kernel handles all labels at once.
 */
export class WeightTable {
  /** The score of each label for the last example. */
  readonly scores: Float32Array;
  /** What `update` multiplies the example by, for each label. */
  readonly steps: Float32Array;
  private readonly kernel: { score: Pass; update: Pass };
  private readonly stride: number;
  private readonly layers: Float32Array[];
  private readonly features: Int32Array;
  private readonly values: Float32Array;
  private count = 0;

  /** `layerCount` tables of one shape lie side by side; `score` reads the first. */
  constructor(
    private readonly matrix: SparseMatrix,
    private readonly featureCount: number,
    private readonly columns: number,
    private readonly biasValue: number,
    layerCount = 1,
  ) {
    const stride = (this.stride = roundUp(columns, columns > 8 ? CACHE_LINE : 4));
    const layerLength = stride * (featureCount + 1);
    const longest = 1 + longestRow(matrix);
    const bytes = 4 * (layerCount * layerLength + 2 * stride + 2 * longest);
    if (bytes > MAX_BYTES) throw new LimitError("the weights need over 2 GiB; lower `maxFeatures`");
    const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
    compiled ??= new WebAssembly.Module(kernelBytes(weightTableKernel));
    this.kernel = new WebAssembly.Instance(compiled, { env: { memory } }).exports as typeof this.kernel;
    let used = 0;
    const take = (length: number) => new Float32Array(memory.buffer, 4 * ((used += length) - length), length);
    this.layers = Array.from({ length: layerCount }, () => take(layerLength));
    this.scores = take(stride).subarray(0, columns);
    this.steps = take(stride).subarray(0, columns);
    this.values = take(longest);
    this.features = new Int32Array(memory.buffer, 4 * used, longest);
    this.features[0] = featureCount;
    this.values[0] = biasValue;
  }

  /** Loads an example, and writes its `scores`. */
  score(example: number): void {
    this.load(example);
    this.run(this.kernel.score, 0, this.scores, 1);
  }

  load(example: number): void {
    const { rowStarts, columns, values } = this.matrix;
    const start = rowStarts[example];
    const end = rowStarts[example + 1];
    this.features.set(columns.subarray(start, end), 1);
    this.values.set(values.subarray(start, end), 1);
    this.count = 1 + end - start;
  }

  /** Adds `scale` × `steps` × the last example to a layer. */
  update(layer = 0, scale = 1): void {
    this.run(this.kernel.update, layer, this.steps, scale);
  }

  /** A copy of a layer. */
  read(layer = 0): LinearParameters {
    const { featureCount, columns, stride, biasValue } = this;
    const table = this.layers[layer];
    const weights = new Float32Array(featureCount * columns);
    for (let feature = 0, to = 0; feature < featureCount; feature++)
      for (let from = feature * stride, end = from + columns; from < end;) weights[to++] = table[from++];
    const biasRow = table.subarray(featureCount * stride, featureCount * stride + columns);
    return { weights, bias: Float64Array.from(biasRow, (weight) => weight * biasValue) };
  }

  private run(pass: Pass, layer: number, labels: Float32Array, scale: number): void {
    const { layers, stride, features, values, count } = this;
    pass(
      layers[layer].byteOffset,
      4 * stride,
      features.byteOffset,
      values.byteOffset,
      count,
      labels.byteOffset,
      scale,
    );
  }
}

const roundUp = (number: number, unit: number) => unit * Math.ceil(number / unit);

function longestRow({ rowStarts, rowCount }: SparseMatrix): number {
  let longest = 0;
  for (let row = 0; row < rowCount; row++) longest = Math.max(longest, rowStarts[row + 1] - rowStarts[row]);
  return longest;
}
