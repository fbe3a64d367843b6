import type { Place } from "./file/yaml-tree";
import type { Axis } from "./sweep";
import type { Value } from "./trial";

/** A file or folder that the experiment names. */
export interface DataFile {
  readonly written: string;
  /** Absolute. */
  readonly path: string;
  readonly place: Place;
}

/** A part of the training data, which is held out from it. */
export interface Share {
  readonly share: number;
  /** As in "20% of tickets.csv". */
  readonly written: string;
  readonly place: Place;
}

/** A file, or another model of the experiment. */
export type Reference = DataFile | { readonly model: string; readonly place: Place };

/** One way to set an option. With neither a value nor references, it keeps its default. */
export interface Setting {
  readonly shown: Value;
  readonly value?: Value;
  readonly references?: readonly Reference[];
}

export interface ModelData {
  readonly train: readonly DataFile[];
  readonly dev?: DataFile | Share;
  readonly test?: DataFile | Share;
  readonly tune?: DataFile | Share;
}

export interface ModelEntry {
  readonly name: string;
  readonly place: Place;
  readonly kind: string;
  readonly data: ModelData;
  readonly options: ReadonlyMap<string, Setting>;
  readonly sweep: ReadonlyMap<string, Axis<Setting>>;
  readonly random?: { readonly trials: number; readonly seed: number };
  readonly metric?: string;
  /** Whether another model takes this one as an option. */
  readonly feeds: boolean;
}

/** An experiment's file, checked. */
export interface Experiment {
  /** The folder that holds the file. Absolute, as is `results`. */
  readonly folder: string;
  readonly results: string;
  /** In the order of the file. */
  readonly models: readonly ModelEntry[];
}

export const referencesOf = ({ options, sweep }: Pick<ModelEntry, "options" | "sweep">): Reference[] =>
  [
    ...options.values(),
    ...[...sweep.values()].flatMap((axis) => ("values" in axis ? axis.values : [])),
  ].flatMap(({ references = [] }) => references);
