import * as Plot from "@observablehq/plot";
import type { Epoch } from "../../experiment/run-folder";
import type { Kind } from "../../kinds";
import { BAD, chart, GOOD } from "../charts/plot";
import type { Content } from "../page/html";
import { explained, panels } from "../page/parts";
import { figure } from "../page/text";

const MOST_POINTS = 400;

type Measure = "loss" | "devLoss";

/** Training may fit several models in turn, such as a trial that finds when to stop and then the model itself. */
function lastFitWith(epochs: readonly Epoch[], measure: Measure): Epoch[] {
  const measured = epochs.filter((epoch) => epoch[measure] !== undefined);
  return measured.slice(
    measured.findLastIndex(({ epoch }, at) => at === 0 || epoch <= measured[at - 1].epoch),
  );
}

/** The two measures have different units in some trainers, so each has its own chart. */
export function learningCurves(epochs: readonly Epoch[], family: Kind["family"]): Content {
  const [training, heldOut] = [lastFitWith(epochs, "loss"), lastFitWith(epochs, "devLoss")];
  if (training.length + heldOut.length === 0) return undefined;
  const name = family === "tagger" ? "Error rate" : "Loss";
  const where =
    heldOut.at(0)?.stage === "trial" ? "a part of the training data that a trial held out" : "held-out data";
  return [
    family === "language-model" && explained("Loss is in nats for each token: the logarithm of perplexity."),
    panels(
      training.length > 0 && curve("Loss on the training data", training, "loss"),
      heldOut.length > 0 && curve(`${name} on ${where}; the lowest is ringed`, heldOut, "devLoss"),
    ),
  ];
}

function curve(caption: string, epochs: readonly Epoch[], measure: Measure) {
  const all = epochs.map((epoch) => ({ x: epoch.epoch, y: epoch[measure] ?? NaN }));
  const lowest = all.reduce((a, b) => (b.y < a.y ? b : a));
  const points = all.filter(
    (point, at) => at % Math.ceil(all.length / MOST_POINTS) === 0 || point === lowest,
  );
  const [position, colour] = [{ x: "x", y: "y" }, measure === "loss" ? GOOD : BAD];
  const title = ({ x, y }: typeof lowest) => `epoch ${x}: ${figure(y)}`;
  return chart(caption, {
    height: 260,
    marginTop: 10,
    x: { label: "epoch", tickFormat: "d", inset: 10, ticks: all.length <= 12 ? all.map(({ x }) => x) : 8 },
    y: { label: null, grid: true, nice: true, ticks: 5, tickFormat: figure },
    marks: [
      Plot.line(points, { ...position, stroke: colour, strokeWidth: 2 }),
      Plot.dot(points.length <= 60 ? points : [], { ...position, fill: colour, title }),
      Plot.dot(measure === "devLoss" ? [lowest] : [], { ...position, r: 7, stroke: colour, title }),
    ],
  });
}
