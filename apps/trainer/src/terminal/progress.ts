import { createRequire } from "node:module";
import type { Controls, ProgressEvent } from "@woodchuck/core";
import type * as cliProgress from "cli-progress";
import { withFlags } from "../flags";
import { grouped, printable } from "./output";

const LOG_INTERVAL_MS = 1000;

type Progress = Extract<ProgressEvent, { type: "progress" }>;

/** Shows a library's events on standard error: bars on a terminal, and in a log a line for an epoch now and then. */
class ProgressDisplay {
  private bar: cliProgress.SingleBar | undefined;
  private stage = "";
  private startedAt = 0;
  private epochText = "";
  private loggedAt = performance.now();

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
      else if (performance.now() - this.loggedAt > LOG_INTERVAL_MS) {
        console.error(`${event.stage}: ${this.epochText}`);
        this.loggedAt = performance.now();
      }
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
    const perSecond = (1000 * done) / (performance.now() - this.startedAt);
    const rate = `${grouped(perSecond)} ${unit}/s`;
    const payload = {
      rate,
      left: grouped(((total ?? done) - done) / perSecond),
      done: `${grouped(done)} ${unit}`,
      epoch: this.epochText,
    };
    if (this.bar) return this.bar.update(done, payload);
    // Loaded here so that a run without a terminal does not wait for it.
    const { SingleBar, Presets } = createRequire(import.meta.url)("cli-progress") as typeof cliProgress;
    const details =
      total === undefined ? "{done}  {rate}" : "{bar} {percentage}%  {rate}  {left} s left  {epoch}";
    this.bar = new SingleBar(
      { format: `${stage.padEnd(8)} ${details}`, barsize: 20, linewrap: true },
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
