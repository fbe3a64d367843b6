import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Option, quote } from "@woodchuck/core";
import { kinds } from "../../kinds";
import type { DataFile, ModelEntry, Reference, Setting } from "../experiment";
import { taskOptions } from "../metrics";
import type { Axis } from "../sweep";
import { familiesOf, takesFile, takesFiles, trialOptions } from "../trial-options";
import { alternativesOf, rangeOf, valueOf } from "./values";
import { choicesFor, fail, type Field, fieldsOf, itemsOf, textOf, type Tree } from "./yaml-tree";

/** What the names in a file can stand for. */
export interface Scope {
  readonly folder: string;
  /** The kind of each model. */
  readonly kindOf: ReadonlyMap<string, string>;
}

export function dataFileOf(tree: Tree, what: string, folder: string): DataFile {
  const written = textOf(tree, what);
  if (written === "" || written === "-") fail(tree, `${what} must name a file or folder`);
  const path = resolve(folder, written);
  if (!existsSync(path)) fail(tree, `there is no file ${quote(written)} in ${folder}`);
  return { written, path, place: tree };
}

/** Reads a model's `options` and `sweep`. */
export function readSettings(
  fields: ReadonlyMap<string, Field>,
  kind: string,
  scope: Scope,
): Pick<ModelEntry, "options" | "sweep"> {
  const schema = trialOptions(kinds[kind]);
  const given = (key: string) => {
    const tree = fields.get(key)?.value;
    fieldsOf(tree, key);
    return fieldsOf(tree, kind, Object.keys(schema));
  };
  const options = new Map<string, Setting>();
  for (const [name, { value }] of given("options"))
    options.set(name, settingOf(value, name, schema[name], scope));

  const sweep = new Map<string, Axis<Setting>>();
  for (const [name, { place, value }] of given("sweep")) {
    if (options.has(name)) fail(place, `${name} is under both options and sweep`);
    if (taskOptions(kinds[kind].family).includes(name))
      fail(
        place,
        `${name} changes what is predicted, so the scores of its trials cannot be compared; give each value a model of its own`,
      );
    if (value.type !== "map") {
      const values = alternativesOf(value, name).map((item) =>
        item.type === "empty" ? { shown: "default" } : settingOf(item, name, schema[name], scope),
      );
      sweep.set(name, { values });
      continue;
    }
    const range = rangeOf(value, name, schema[name], fields.has("random"));
    const plain = (number: number) => ({ shown: number, value: number });
    sweep.set(
      name,
      "values" in range ? { values: range.values.map(plain) } : { draw: (share) => plain(range.draw(share)) },
    );
  }
  return { options, sweep };
}

function settingOf(tree: Tree, name: string, declared: Option<unknown>, scope: Scope): Setting {
  const isChoice = tree.type === "text" && declared.choices?.includes(tree.text);
  if (isChoice && fittingModels(declared, scope).includes(tree.text))
    fail(tree, `${quote(tree.text)} is both a choice of ${name} and a model's name; rename the model`);
  if (isChoice || !takesFile(name, declared)) {
    const value = valueOf(tree, name, declared);
    return { shown: value, value };
  }
  if (tree.type === "list" && !takesFiles(declared))
    fail(tree, `${name} takes one value; a list of values to try goes under sweep`);
  const names = itemsOf(tree).map((item) => textOf(item, name));
  const references = itemsOf(tree).map((item) => referenceOf(item, name, declared, scope));
  return { shown: tree.type === "list" ? names : names[0], ...(references.length > 0 && { references }) };
}

const fittingModels = (declared: Option<unknown>, { kindOf }: Scope) =>
  [...kindOf].filter(([, kind]) => familiesOf(declared).includes(kinds[kind].family)).map(([model]) => model);

function referenceOf(tree: Tree, name: string, declared: Option<unknown>, scope: Scope): Reference {
  const text = textOf(tree, name);
  const fitting = fittingModels(declared, scope);
  if (fitting.includes(text)) return { model: text, place: tree };
  const families = familiesOf(declared);
  if (families.length > 0 && scope.kindOf.has(text))
    fail(
      tree,
      `${name} takes a ${families.join(" or ")} model, and ${text} is of kind ${scope.kindOf.get(text)}`,
    );
  const choices = [...(declared.choices ?? []), ...fitting];
  if (choices.length > 0 && !existsSync(resolve(scope.folder, text)))
    fail(
      tree,
      `${name} cannot be ${quote(text)}, and no file has that name; ${choicesFor(text, choices)}, or a file`,
    );
  return dataFileOf(tree, name, scope.folder);
}
