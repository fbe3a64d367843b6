import type { OutputLayer } from "../dense-ops";
import type { LabelSets } from "../tensor-ops";
import { type GpuMatrix, onGpu } from "./memory";
import { multiply, rowsOf, sumColumns } from "./product";
import { LANES, MAX_LOGITS } from "./limits";
import type { Recorder } from "./recorder";

/** Calls `use` with the logits of each band of rows. The bands share a buffer. */
function forEachBand(
  recorder: Recorder,
  hidden: GpuMatrix,
  { table, bias }: OutputLayer,
  use: (logits: GpuMatrix, firstRow: number) => void,
): void {
  const band = recorder.memory.temporary(
    Math.min(hidden.rows, Math.max(1, Math.floor(MAX_LOGITS / table.rows))),
    table.rows,
  );
  for (let first = 0; first < hidden.rows; first += band.rows) {
    const logits = { ...band, rows: Math.min(band.rows, hidden.rows - first) };
    const options = { transpose: "b", bias: onGpu(bias) } as const;
    multiply(recorder, [rowsOf(hidden, first, logits.rows), onGpu(table), logits], options);
    use(logits, first);
  }
}

interface Softmax {
  readonly scores: GpuMatrix;
  /** With it, `scores` gets losses, and otherwise log-probabilities. */
  readonly gradient?: GpuMatrix;
  readonly scale?: number;
  readonly classWeights?: GpuMatrix;
  readonly firstRow?: number;
  /** Places among the uploads. */
  readonly targets: number;
  readonly offsets?: number;
}

function softmax(recorder: Recorder, logits: GpuMatrix, options: Softmax): void {
  const { rows, columns } = logits;
  const { scores, gradient, scale, classWeights, firstRow, targets, offsets } = options;
  const constants = { OFFSETS: offsets !== undefined, WEIGHTED: !!classWeights, GRADIENT: !!gradient };
  const args = { rows, columns, firstRow, targets, offsets, scale, sign: gradient ? -1 : 1 };
  recorder.dispatch(
    recorder.program("softmax", constants),
    [logits, classWeights, scores, gradient],
    args,
    rows,
  );
}

export function outputLoss(
  recorder: Recorder,
  hidden: GpuMatrix,
  layer: OutputLayer,
  targets: Int32Array,
  { total, scale, offsets }: { total: GpuMatrix; scale: number; offsets?: Float32Array },
) {
  const { memory } = recorder;
  const table = onGpu(layer.table);
  const scores = memory.temporary(hidden.rows, 1);
  const gradients = {
    hidden: memory.temporary(hidden.rows, hidden.columns),
    table: memory.temporary(table.rows, table.columns),
    bias: memory.temporary(table.rows, 1),
  };
  const shared = {
    scores,
    scale,
    targets: recorder.upload(targets),
    offsets: offsets && recorder.upload(offsets),
  };
  let band: GpuMatrix | undefined;
  forEachBand(recorder, hidden, layer, (logits, firstRow) => {
    const { rows, columns } = logits;
    const gradient = { ...(band ??= memory.temporary(rows, columns)), rows };
    const accumulates = firstRow > 0;
    softmax(recorder, logits, { ...shared, gradient, firstRow });
    multiply(recorder, [gradient, table, rowsOf(gradients.hidden, firstRow, rows)]);
    multiply(recorder, [gradient, rowsOf(hidden, firstRow, rows), gradients.table], {
      transpose: "a",
      accumulates,
    });
    sumColumns(recorder, gradient, gradients.bias, { accumulates });
  });
  sumColumns(recorder, scores, total, { accumulates: true });
  return gradients;
}

export function logProbabilities(
  recorder: Recorder,
  hidden: GpuMatrix,
  layer: OutputLayer,
  ids: Int32Array,
): GpuMatrix {
  const [scores, targets] = [recorder.memory.temporary(hidden.rows, 1), recorder.upload(ids)];
  forEachBand(recorder, hidden, layer, (logits, firstRow) =>
    softmax(recorder, logits, { scores, targets, firstRow }),
  );
  return scores;
}

/** A classifier's loss, for a class or for a set of labels in each row. Gives the gradient of its mean. */
export function classLoss(
  recorder: Recorder,
  logits: GpuMatrix,
  truth: Int32Array | LabelSets,
  weights: GpuMatrix,
  total: GpuMatrix,
): GpuMatrix {
  const { rows, columns } = logits;
  const [scores, gradient] = [recorder.memory.temporary(rows, 1), recorder.memory.temporary(rows, columns)];
  const sigmoid = (BINARY: boolean, places: { starts?: number; labels: number }) => {
    const [program, workgroups] = [
      recorder.program("sigmoid", { BINARY }),
      BINARY ? Math.ceil(rows / LANES) : rows,
    ];
    recorder.dispatch(program, [logits, weights, scores, gradient], { rows, columns, ...places }, workgroups);
  };
  if ("starts" in truth) {
    sigmoid(false, { starts: recorder.upload(truth.starts), labels: recorder.upload(truth.labels) });
  } else if (columns === 1) {
    sigmoid(true, { labels: recorder.upload(truth) });
  } else {
    const targets = recorder.upload(truth);
    softmax(recorder, logits, { scores, gradient, scale: 1 / rows, classWeights: weights, targets });
  }
  sumColumns(recorder, scores, total, { accumulates: true });
  return gradient;
}
