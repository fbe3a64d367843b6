import type { Metrics, Value } from "./trial";

/** The result of an experiment. It holds no times or machine names, so it is the same wherever trials ran. */
export interface Leaderboard {
  readonly tables: readonly Table[];
}

/** Trials whose scores can be compared: one metric, on the same dev data. */
export interface Table {
  /** `null` without any scores. */
  readonly metric: string | null;
  readonly goal: "max" | "min" | null;
  /** As the experiment's file names them. */
  readonly dev: string | null;
  readonly test: string | null;
  /** Best first. Of equals, the one that the file gives first leads. */
  readonly rows: readonly Row[];
  readonly notes: readonly string[];
}

export interface Row {
  /** `null` for a trial without a dev score. */
  readonly rank: number | null;
  /** The model's name in the experiment's file. */
  readonly model: string;
  readonly kind: string;
  /** The swept options. Those of a model that feeds this one are named as in `pieces.vocabSize`. */
  readonly settings: Readonly<Record<string, Value>>;
  /** Whether it is the winner among its model's trials. */
  readonly best: boolean;
  readonly dev: Metrics | null;
  /** Only for winners. */
  readonly test: Metrics | null;
  /** Its folder, from the results folder. That holds `run.json`, a `RunRecord`. */
  readonly run: string;
  readonly error: string | null;
}
