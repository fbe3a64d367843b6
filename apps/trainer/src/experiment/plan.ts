import { relative } from "node:path";
import { OptionError, quote } from "@woodchuck/core";
import { kinds } from "../kinds";
import { isWithin } from "./confinement";
import { type DataFile, type Experiment, type ModelEntry, referencesOf, type Share } from "./experiment";
import { fail } from "./file/yaml-tree";
import { slashed } from "./fingerprint";
import type { HashCache } from "./hash-cache";
import { checkHeldOut } from "./leaks";
import { lookUp } from "./look-up";
import { MODEL, RUNS } from "./run-folder";
import { digest, type Input, runKey, runName, type Shares, type Trial, type Value } from "./trial";
import { trialOptions } from "./trial-options";
import { type Variant, variantsOf } from "./variants";

/** A trial, with its place in the experiment. */
export interface Step {
  readonly model: ModelEntry;
  readonly settings: Readonly<Record<string, Value>>;
  /** It is scored on the dev data. */
  readonly trial: Trial;
  readonly test?: Input;
  /** The same for steps that hold the same examples out of their training data. */
  readonly split?: string;
  /** Those whose models it reads. */
  readonly needs: readonly Step[];
}

/** All the trials, in the order of the file, with paths from `root`. */
export async function planSteps(experiment: Experiment, root: string, hashes: HashCache): Promise<Step[]> {
  const variants = variantsOf(experiment);
  const fromRoot = (path: string) => slashed(relative(root, path));
  const results = fromRoot(experiment.results);
  if (!isWithin(root, experiment.results) || results === "")
    throw new OptionError(
      `the results folder ${experiment.results} is not under ${root}; name the shared folder with \`root\``,
    );

  const files = experiment.models.flatMap(filesOf);
  for (const { path, written, place } of files) {
    if (isWithin(path, experiment.results))
      fail(
        place,
        `the results would be read as part of ${quote(written)}; name a folder outside it with "results"`,
      );
    if (!isWithin(root, path))
      fail(
        place,
        `${quote(written)} is not under ${root}, so workers cannot read it; name the shared folder with \`root\``,
      );
  }
  const paths = [...new Set(files.map(({ path }) => path))];
  const known = new Map(await Promise.all(paths.map(async (path) => [path, await hashes.of(path)] as const)));
  const inputOf = ({ path }: DataFile): Input => ({ path: fromRoot(path), ...lookUp(known, path) });

  const steps = new Map<Variant, Step>();
  for (const variant of [...variants.values()].flat()) {
    const { model, shown, feeders } = variant;
    const modelOf = (name: string): Input => {
      const { trial } = lookUp(steps, lookUp(feeders, name));
      return { path: `${results}/${RUNS}/${runName(trial)}/${MODEL}`, hash: runKey(trial) };
    };
    const named = [...variant.settings].flatMap(([name, { references }]): [string, Input[]][] =>
      references
        ? [[name, references.map((other) => ("model" in other ? modelOf(other.model) : inputOf(other)))]]
        : [],
    );
    const { train, tune, dev, test } = model.data;
    const options = optionsOf(variant);
    const { input, takesDev, usesDev } = kinds[model.kind];
    const inputs = train.map(inputOf);
    const shares = sharesOf(model);
    const reading = Object.keys(input.options).map((name) => options[name]);
    const split = shares && digest([inputs.map(({ hash }) => hash), shares, reading]);
    const heldOut = (data: DataFile | Share): Input => {
      if ("path" in data) return inputOf(data);
      const part = data === dev ? "dev" : "test";
      return { path: inputs[0].path, hash: digest([split, part]), part };
    };
    const trial: Trial = {
      results,
      kind: model.kind,
      options,
      files: Object.fromEntries(named),
      train: inputs,
      ...(shares && { shares }),
      ...(tune && (usesDev?.(options) ?? takesDev) && { tune: heldOut(tune) }),
      ...(dev && { score: heldOut(dev) }),
    };
    const needs = [...feeders.values()].map((feeder) => lookUp(steps, feeder));
    const step = { model, settings: shown, trial, test: test && heldOut(test), split, needs };
    checkHeldOut(step, tune && heldOut(tune));
    steps.set(variant, step);
  }
  return experiment.models.flatMap((model) =>
    lookUp(variants, model).map((variant) => lookUp(steps, variant)),
  );
}

function filesOf(model: ModelEntry): DataFile[] {
  const { train, dev, test, tune } = model.data;
  return [...train, dev, test, tune, ...referencesOf(model)].filter(
    (file) => file !== undefined && "path" in file,
  );
}

/** Defaults are left out, so that writing one down retrains nothing. */
function optionsOf({ model, settings }: Variant): Trial["options"] {
  const kind = kinds[model.kind];
  const schema = trialOptions(kind);
  // Threads that train word vectors share them without locks, so only one thread gives the same result twice.
  const options: Trial["options"] = kind.family === "vectors" && "threads" in schema ? { threads: 1 } : {};
  for (const [name, { value }] of settings)
    if (value !== undefined && value !== schema[name].fallback) options[name] = value;
  return options;
}

function sharesOf({ data }: ModelEntry): Shares | undefined {
  const [dev, test] = [data.dev, data.test].map((held) => (held && "share" in held ? held.share : undefined));
  return dev || test ? { dev, test } : undefined;
}
