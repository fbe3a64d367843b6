import type { TokenVocabulary } from "@woodchuck/core";
import { NO_TARGET } from "../ops/dense-ops";

/** Some text for one stream: `targets[at]` is predicted from the `inputs` before `at`. */
export interface Stretch {
  readonly inputs: Int32Array;
  readonly targets: Int32Array;
  /** Whether the prediction at `at` sees nothing earlier than the token before it. */
  startsAfresh(at: number): boolean;
}

/** Several streams of text side by side. Row t × streams + s is stream s at step t. */
export class Batch {
  /** For each row, the `window` latest tokens, oldest first. */
  readonly inputs: Int32Array;
  readonly targets: Int32Array;
  readonly resets: Int32Array;

  constructor(
    readonly streams: number,
    readonly steps: number,
    private readonly window: number,
    { startId }: Pick<TokenVocabulary, "startId">,
  ) {
    const rows = streams * steps;
    this.inputs = new Int32Array(rows * window).fill(startId);
    this.targets = new Int32Array(rows).fill(NO_TARGET);
    this.resets = new Int32Array(rows);
  }

  /** Has a stream predict `from` up to `to`, as far as its steps go. Rows that are left over are padding. */
  fill(stream: number, stretch: Stretch, from: number, to: number): void {
    const { streams, steps, window } = this;
    for (let step = 0, at = from; step < steps && at < to; step++, at++) {
      const row = step * streams + stream;
      this.targets[row] = stretch.targets[at];
      this.resets[row] = Number(stretch.startsAfresh(at));
      for (let back = 1; back <= window; back++) {
        this.inputs[(row + 1) * window - back] = stretch.inputs[at - back];
        if (stretch.startsAfresh(at - back + 1)) break;
      }
    }
  }
}
