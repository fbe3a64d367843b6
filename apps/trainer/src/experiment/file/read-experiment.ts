import { existsSync, statSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import { LimitError, option, quote } from "@woodchuck/core";
import { readWholeText } from "@woodchuck/core/node";
import { kinds } from "../../kinds";
import { type Experiment, type ModelEntry, referencesOf } from "../experiment";
import { METRICS } from "../metrics";
import { dataFields, readData } from "./data";
import { EXPERIMENT_KEYS, MODEL_KEYS, RANDOM_KEYS } from "./keys";
import { readSettings } from "./settings";
import { countOf, valueOf } from "./values";
import { fail, type Field, fieldsOf, parseTree, textOf, type Tree } from "./yaml-tree";

const MAX_FILE_BYTES = 2 ** 18;

/** A model's name becomes a file's. */
const MODEL_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.+-]{0,47}$/u;

/** Reads and checks an experiment. Each mistake is an `OptionError` with its line. */
export async function readExperiment(file: string): Promise<Experiment> {
  if (existsSync(file) && statSync(file).size > MAX_FILE_BYTES)
    throw new LimitError(`${file} is over 256 kB, the limit for an experiment's file`);
  const tree = parseTree(file, await readWholeText(file));
  const top = fieldsOf(tree, "an experiment", Object.keys(EXPERIMENT_KEYS));
  const folder = dirname(resolve(file));
  const named = namedModels(top.get("models") ?? fail(tree, 'an experiment needs "models"'));
  const scope = { folder, kindOf: new Map(named.map(({ name, kind }) => [name, kind])) };
  const shared = dataFields(top.get("data")?.value);

  const settings = named.map(({ fields, kind }) => readSettings(fields, kind, scope));
  const feeders = new Set(
    settings.flatMap(referencesOf).flatMap((other) => ("model" in other ? other.model : [])),
  );
  const models = named.map(({ name, place, kind, fields }, at): ModelEntry => {
    const { family } = kinds[kind];
    const feeds = feeders.has(name);
    // The shared dev data is for the models that these feed, and may be of a sort that cannot score them.
    const serves = feeds && (family === "vectors" || family === "tokenizer");
    const inherited = [...shared].filter(([key]) => !serves || key === "train");
    const data = readData(
      new Map([...inherited, ...dataFields(fields.get("data")?.value)]),
      { name, place, kind, ...settings[at] },
      folder,
    );
    const metric = fields.get("metric")?.value;
    const random = fields.get("random")?.value;
    if (random && settings[at].sweep.size === 0 && referencesOf(settings[at]).length === 0)
      fail(random, `${name} has no "sweep" to draw from`);
    return {
      name,
      place,
      kind,
      feeds,
      ...settings[at],
      data,
      metric: metric && choiceOf(metric, "metric", Object.keys(METRICS[family])),
      random: random && readRandom(random),
    };
  });
  const results = top.get("results")?.value;
  const resultsName = results ? textOf(results, "results") : `${basename(file, extname(file))}.runs`;
  return { folder, results: resolve(folder, resultsName), models };
}

const choiceOf = (tree: Tree, name: string, choices: string[]) =>
  valueOf(tree, name, option.choice(choices[0], choices, name)) as string;

function namedModels({ place, value }: Field) {
  const seen = new Map<string, string>();
  const models = [...fieldsOf(value, "models")].map(([name, { place, value }]) => {
    if (!MODEL_NAME.test(name))
      fail(place, `${quote(name)} cannot name a model; use up to 48 letters, digits and the marks _ - + .`);
    const folded = name.normalize().toLowerCase();
    if (seen.has(folded)) fail(place, `${name} and ${seen.get(folded)} would be one file on some systems`);
    seen.set(folded, name);
    const fields = fieldsOf(value, `the model ${name}`);
    const kindTree = fields.get("kind")?.value;
    // A model that is named after a kind is of that kind.
    const kind = kindTree ? choiceOf(kindTree, "kind", Object.keys(kinds)) : name;
    if (Object.hasOwn(kinds, kind))
      for (const [key, field] of fields)
        if (Object.hasOwn(kinds[kind].options, key) && !Object.hasOwn(MODEL_KEYS, key))
          fail(field.place, `${key} is an option of ${kind}, so it goes under "options" or "sweep"`);
    fieldsOf(value, `the model ${name}`, Object.keys(MODEL_KEYS));
    if (!Object.hasOwn(kinds, kind))
      fail(place, `${name} needs a "kind": one of ${Object.keys(kinds).join(", ")}`);
    return { name, place, kind, fields };
  });
  return models.length > 0 ? models : fail(place, "there are no models");
}

function readRandom(tree: Tree): ModelEntry["random"] {
  if (tree.type !== "map") return { trials: countOf(tree, "random", 1), seed: 1 };
  const fields = fieldsOf(tree, "random", Object.keys(RANDOM_KEYS));
  const seed = fields.get("seed")?.value;
  return {
    trials: countOf(fields.get("trials")?.value ?? fail(tree, 'random needs "trials"'), "trials", 1),
    seed: seed ? countOf(seed, "seed", 0, 2 ** 31 - 1) : 1,
  };
}
