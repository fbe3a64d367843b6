/** A clear gain lowers the held-out loss by this share of the first epoch's. */
const CLEAR_GAIN = 0.005;

/** What the finished epochs say. Adding the same losses again rebuilds it. */
export class EpochHistory {
  /** One for each epoch, or none without held-out data. */
  readonly devLosses: number[] = [];
  epochsRun = 0;
  /** The epoch with the lowest held-out loss; without held-out data, the last. */
  best: { bestEpoch: number; devLoss?: number } = { bestEpoch: 0 };
  /** How many epochs were no better than an earlier one. */
  setbacks = 0;
  private lastClearGain = { epoch: 0, devLoss: Infinity };

  get epochsWithoutClearGain(): number {
    return this.epochsRun - this.lastClearGain.epoch;
  }

  add(devLoss: number | undefined): void {
    const epoch = ++this.epochsRun;
    if (devLoss !== undefined) this.devLosses.push(devLoss);
    if (devLoss === undefined || devLoss < this.lastClearGain.devLoss - CLEAR_GAIN * this.devLosses[0])
      this.lastClearGain = { epoch, devLoss: devLoss ?? Infinity };
    if (devLoss === undefined || devLoss < (this.best.devLoss ?? Infinity))
      this.best = { bestEpoch: epoch, devLoss };
    else this.setbacks++;
  }
}
