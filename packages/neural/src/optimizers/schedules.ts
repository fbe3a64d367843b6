export const scheduleNames = ["linear", "cosine", "constant", "step", "plateau"] as const;

export interface RateSchedule {
  readonly schedule: (typeof scheduleNames)[number];
  readonly epochs: number;
  /** What `step` and `plateau` divide the rate by. */
  readonly decay: number;
  /** The epochs that `step` spends at the full rate. */
  readonly decayAfter: number;
}

/**
 * The share of the learning rate to use after `epochsDone`, which has a fraction within an epoch.
 * `setbacks` counts the epochs that did not lower the held-out loss.
 */
export function rateShare(
  { schedule, epochs, decay, decayAfter }: RateSchedule,
  epochsDone: number,
  setbacks: number,
): number {
  switch (schedule) {
    case "linear":
      return 1 - epochsDone / epochs;
    case "cosine":
      return (1 + Math.cos((Math.PI * epochsDone) / epochs)) / 2;
    case "constant":
      return 1;
    case "step":
      return decay ** -Math.max(0, Math.floor(epochsDone) + 1 - decayAfter);
    case "plateau":
      return decay ** -setbacks;
  }
}
