import { kinds } from "../kinds";
import { grouped } from "../terminal/output";
import { type Experiment, type ModelEntry, referencesOf, type Setting } from "./experiment";
import { MAX_TRIALS } from "./file/keys";
import { fail } from "./file/yaml-tree";
import { lookUp } from "./look-up";
import { draws, grid, pick } from "./sweep";
import { digest, type Value } from "./trial";

/** One point of a model's sweep. */
export interface Variant {
  readonly model: ModelEntry;
  /** Swept and fixed alike. */
  readonly settings: ReadonlyMap<string, Setting>;
  /** The variant taken of each model that feeds this one. */
  readonly feeders: ReadonlyMap<string, Variant>;
  /** What tells it from the model's other variants. */
  readonly shown: Readonly<Record<string, Value>>;
}

/** Expands the sweeps. A model is tried with each variant of those that feed it, and comes after them. */
export function variantsOf({ models }: Experiment): Map<ModelEntry, Variant[]> {
  const byName = new Map(models.map((model) => [model.name, model]));
  const done = new Map<ModelEntry, Variant[]>();
  let total = 0;
  const visit = (model: ModelEntry, way: string[]) => {
    if (done.has(model)) return;
    for (const other of referencesOf(model)) {
      if (!("model" in other)) continue;
      const loop = [...way, model.name];
      if (loop.includes(other.model))
        fail(
          other.place,
          `models cannot feed themselves: ${[...loop.slice(loop.indexOf(other.model)), other.model].join(" needs ")}`,
        );
      visit(lookUp(byName, other.model), loop);
    }
    const variants = expand(model, (name) => lookUp(done, lookUp(byName, name)), MAX_TRIALS - total);
    if (variants.length > 1 && !model.data.dev && !model.feeds)
      fail(
        model.place,
        `${model.name} has ${variants.length} trials and no dev data to choose among them; ${adviceFor(model)}`,
      );
    total += variants.length;
    done.set(model, variants);
  };
  for (const model of models) visit(model, []);
  return done;
}

const adviceFor = ({ kind }: ModelEntry) =>
  kinds[kind].family === "classifier"
    ? 'under "data", write "dev: 0.2" to hold out a fifth of the training data, or name a file with "dev"'
    : 'set some training data aside, and name it with "dev" under "data"';

function expand(model: ModelEntry, variantsNamed: (name: string) => Variant[], room: number): Variant[] {
  const checkCount = (count: number) => {
    if (count > room)
      fail(
        model.place,
        `${model.name} takes the experiment past ${grouped(MAX_TRIALS)} trials, the limit; sweep fewer values, or draw some with "random"`,
      );
  };
  const swept = [...model.sweep];
  const feedersOf = (chosen: Setting[]) => [
    ...new Set(
      [...model.options.values(), ...chosen]
        .flatMap(({ references = [] }) => references)
        .flatMap((other) => ("model" in other ? other.model : [])),
    ),
  ];
  const variantOf = (chosen: Setting[], feeders: Variant[]): Variant => ({
    model,
    settings: new Map([...model.options, ...swept.map(([name], at) => [name, chosen[at]] as const)]),
    feeders: new Map(feeders.map((feeder) => [feeder.model.name, feeder])),
    shown: Object.fromEntries([
      ...swept.map(([name], at): [string, Value] => [name, chosen[at].shown]),
      ...feeders.flatMap(({ model, shown }) =>
        Object.entries(shown).map(([name, value]): [string, Value] => [`${model.name}.${name}`, value]),
      ),
    ]),
  });
  const identify = ({ shown }: Variant) => digest(shown);

  if (model.random) {
    checkCount(model.random.trials);
    const draw = (shareFor: (name: string) => number) => {
      const chosen = swept.map(([name, axis]) => pick(axis, shareFor(name)));
      const feeders = feedersOf(chosen).map((name) =>
        pick({ values: variantsNamed(name) }, shareFor(`${name}.`)),
      );
      return variantOf(chosen, feeders);
    };
    return draws(model.random, draw, identify);
  }
  const sizeOf = (lists: readonly (readonly unknown[])[]) =>
    lists.reduce((size, { length }) => size * length, 1);
  const lists = swept.map(([, axis]) => ("values" in axis ? axis.values : []));
  checkCount(sizeOf(lists));
  let count = 0;
  const variants = grid(lists).flatMap((chosen) => {
    const feeders = feedersOf(chosen).map(variantsNamed);
    checkCount((count += sizeOf(feeders)));
    return grid(feeders).map((taken) => variantOf(chosen, taken));
  });
  return [...new Map(variants.map((variant) => [identify(variant), variant])).values()];
}
