export type ProgressEvent =
  /** Work within a stage. `total` is absent while it is not known. */
  | { type: "progress"; stage: string; done: number; total?: number; unit: string }
  /** A finished epoch, with the figures that the trainer has. */
  | { type: "epoch"; stage: string; epoch: number; loss?: number; devLoss?: number }
  /** A choice that was made for the user, or data that was passed over. */
  | { type: "note"; message: string };

/** How a caller follows and stops long work. */
export interface Controls {
  onProgress?: (event: ProgressEvent) => void;
  /** Once aborted, the work rejects with the signal's reason. */
  signal?: AbortSignal;
}

const REPORT_INTERVAL_MS = 100;

/** Reports progress from a busy loop, and lets the event loop run so that it can be cancelled. */
export class ProgressMeter {
  private done = 0;
  private reportedAt = performance.now();

  constructor(
    private readonly controls: Controls,
    private readonly stage: string,
    private readonly unit: string,
    private readonly total?: number,
  ) {
    this.report();
  }

  /** Counts work. When it returns true, await `pause`; asking first spares short steps a promise each. */
  advance(amount: number): boolean {
    this.done += amount;
    return performance.now() - this.reportedAt >= REPORT_INTERVAL_MS;
  }

  async pause(): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve));
    this.report();
  }

  report(): void {
    const { stage, unit, total } = this;
    this.controls.signal?.throwIfAborted();
    this.reportedAt = performance.now();
    this.controls.onProgress?.({ type: "progress", stage, done: Math.round(this.done), total, unit });
  }
}
