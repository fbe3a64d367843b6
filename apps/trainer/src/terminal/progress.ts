import { createRequire } from "node:module";
import type { Controls, ProgressEvent } from "@woodchuck/core";
import type * as cliProgress from "cli-progress";
import { withFlags } from "../flags";
import { grouped, printable } from "./output";

type Progress = Extract<ProgressEvent, { type: "progress" }>;

/** Shows a library's events on standard error: bars on a terminal, and a line an epoch in a log. */
class ProgressDisplay {
  private bar: cliProgress.SingleBar | undefined;
  private stage = "";
  private startedAt = 0;
  private epochText = "";

  show(event: ProgressEvent): void {
    if (event.type === "note") {
      this.endBar();
      console.error(printable(withFlags(event.message)));
    } else if (event.type === "epoch") {
      const losses = Object.entries({ loss: event.loss, "held-out loss": event.devLoss });
      this.epochText = [
        `epoch ${event.epoch}`,
        ...losses.flatMap(([name, loss]) => (loss === undefined ? [] : `${name} ${loss.toFixed(4)}`)),
      ].join(", ");
      if (process.stderr.isTTY) this.bar?.update({ epoch: this.epochText });
      else console.error(`${event.stage}: ${this.epochText}`);
    } else if (process.stderr.isTTY) this.advance(event);
  }

  endBar(): void {
    this.bar?.stop();
    this.bar = undefined;
  }

  private advance({ stage, done, total, unit }: Progress): void {
    if (stage !== this.stage) {
      this.endBar();
      [this.stage, this.startedAt, this.epochText] = [stage, performance.now(), ""];
    }
    if (done === 0) return;
    const rate = `${grouped((1000 * done) / (performance.now() - this.startedAt))} ${unit}/s`;
    const payload = { rate, done: `${grouped(done)} ${unit}`, epoch: this.epochText };
    if (this.bar) return this.bar.update(done, payload);
    // Loaded here so that a run without a terminal does not wait for it.
    const { SingleBar, Presets } = createRequire(import.meta.url)("cli-progress") as typeof cliProgress;
    const details =
      total === undefined ? "{done}  {rate}" : "{bar} {percentage}%  {rate}  {eta_formatted} left  {epoch}";
    this.bar = new SingleBar(
      { format: `${stage.padEnd(8)} ${details}`, barsize: 20, etaBuffer: 50, linewrap: true },
      Presets.shades_classic,
    );
    this.bar.start(total ?? Number.MAX_SAFE_INTEGER, done, payload);
  }
}

/** Runs `work` with controls that show its progress. */
export async function withProgress<Result>(
  { quiet }: { quiet?: boolean },
  work: (controls: Controls) => Promise<Result>,
): Promise<Result> {
  const display = new ProgressDisplay();
  try {
    return await work(quiet ? {} : { onProgress: (event) => display.show(event) });
  } finally {
    display.endBar();
  }
}
