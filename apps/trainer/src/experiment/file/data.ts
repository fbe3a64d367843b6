import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { quote } from "@woodchuck/core";
import { kinds } from "../../kinds";
import type { DataFile, ModelData, ModelEntry, Share } from "../experiment";
import { DATA_KEYS, SHARES } from "./keys";
import { dataFileOf } from "./settings";
import { flagOf } from "./values";
import { fail, fieldsOf, itemsOf, textOf, type Tree } from "./yaml-tree";

/** A path alone is the training data. */
export function dataFields(tree: Tree | undefined): Map<string, Tree> {
  if (tree?.type === "text" || tree?.type === "list") return new Map([["train", tree]]);
  return new Map([...fieldsOf(tree, "data", Object.keys(DATA_KEYS))].map(([key, { value }]) => [key, value]));
}

export function readData(
  fields: Map<string, Tree>,
  model: Pick<ModelEntry, "name" | "place" | "kind" | "sweep">,
  folder: string,
): ModelData {
  const trees = fields.get("train");
  const train = (trees ? itemsOf(trees) : []).map((item) => dataFileOf(item, "train", folder));
  if (train.length === 0)
    fail(model.place, `${model.name} has no training data; name it with "train" under "data"`);
  const [dev, test, tune] = ["dev", "test", "tune"].map((key) => {
    const tree = fields.get(key);
    if (!tree || flagOf(tree) === false) return undefined;
    return shareOf(tree, key, train, folder) ?? dataFileOf(tree, key, folder);
  });
  if (tune && "share" in tune)
    fail(tune.place, "tune cannot be a share; name a file, or leave it out to tune on the dev data");
  checkShares(
    [dev, test].filter((data) => data !== undefined && "share" in data),
    model,
  );
  return { train, dev, test, tune: fields.has("tune") ? tune : dev };
}

function shareOf(tree: Tree, key: string, train: DataFile[], folder: string): Share | undefined {
  const text = textOf(tree, key);
  const match = /^(-?\d*\.?\d+) ?(%?)$/.exec(text);
  if (!match || existsSync(resolve(folder, text))) return undefined;
  const share = Number(match[2] ? `${match[1]}e-2` : match[1]);
  if (share < SHARES.minimum || share > SHARES.maximum)
    fail(
      tree,
      `${key} must be a file, or a share from ${SHARES.minimum} to ${SHARES.maximum}, not ${quote(text)}`,
    );
  const whole = train.length === 1 ? basename(train[0].path) : `${train.length} files`;
  return { share, written: `${Math.round(share * 100)}% of ${whole}`, place: tree };
}

function checkShares(shares: Share[], { name, place, kind, sweep }: Parameters<typeof readData>[1]): void {
  if (shares.length === 0) return;
  if (kinds[kind].family !== "classifier")
    fail(
      shares[0].place,
      `only a classifier can hold out a share of its training data, and ${name} is not one; give it a file`,
    );
  if (shares.reduce((sum, { share }) => sum + share, 0) >= 1)
    fail(shares[0].place, "the shares for dev and test leave nothing to train on");
  const reading = [...sweep.keys()].find((option) => Object.hasOwn(kinds[kind].input.options, option));
  if (reading)
    fail(place, `${reading} changes which examples are held out, so to sweep it, make dev and test files`);
}
