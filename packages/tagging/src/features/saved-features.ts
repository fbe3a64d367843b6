import {
  type Arrays,
  messageOf,
  ModelFileError,
  savedArray,
  type SavedModel,
  StringTable,
} from "@woodchuck/core";
import * as v from "valibot";
import { FeatureSet } from "./feature-set";
import { FeatureTable, KEY_LENGTH } from "./feature-table";
import { Gazetteer } from "./gazetteer";
import { TagLexicon } from "./tag-lexicon";
import { parseTemplates, type Template, templateName } from "./templates";
import { NONE } from "./type-table";
import { VarintReader, VarintWriter } from "./varints";

import { TREES, WordClusters } from "./word-clusters";

type Saved = Pick<SavedModel, "settings" | "arrays">;

/** The set with only these features, numbered in their order, and only the strings that they use. */
export function selectFeatures(
  { templates, resources, table }: FeatureSet,
  features: Int32Array,
): FeatureSet {
  const keys = new Int32Array(KEY_LENGTH * features.length);
  const used = [0];
  const newId = new Int32Array(resources.strings.size).fill(NONE, 1);
  features.forEach((feature, index) => {
    const template = (keys[KEY_LENGTH * index] = table.keys.items[KEY_LENGTH * feature]);
    const terms = templates[template];
    for (let at = 0; at < terms.length; at++) {
      const value = table.keys.items[KEY_LENGTH * feature + 1 + at];
      if (terms[at].isText && newId[value] === NONE) newId[value] = used.push(value) - 1;
      keys[KEY_LENGTH * index + 1 + at] = terms[at].isText ? newId[value] : value;
    }
  });
  return new FeatureSet(
    templates,
    { ...resources, strings: resources.strings.select(used) },
    new FeatureTable(keys),
  );
}

export function featuresToSaved({ templates, resources, table }: FeatureSet): Saved {
  const writer = new VarintWriter();
  const keys = table.keys.view();
  writer.write(table.size);
  for (let key = 0; key < keys.length; key += KEY_LENGTH)
    for (let at = 0; at <= templates[keys[key]].length; at++) writer.write(keys[key + at]);
  const { strings, tags, clusters, gazetteer } = resources;
  const arrays = {
    features: writer.finish(),
    ...stringsToArrays("values", strings),
    ...(tags && {
      ...stringsToArrays("tags.words", tags.words),
      ...stringsToArrays("tags.names", tags.names),
      "tags.classes": packed(tags.classes),
    }),
    ...(clusters && {
      ...stringsToArrays("clusters.words", clusters.words),
      "clusters.leaves": packed(clusters.leaves),
    }),
    ...gazetteer?.toArrays(),
  };
  return { settings: { templates: templates.map(templateName), gazetteer: gazetteer?.categories }, arrays };
}

export function featuresFromSaved(saved: Saved): FeatureSet {
  const { templates, gazetteer } = readSettings(saved);
  const resources = {
    strings: stringsFromSaved(saved, "values"),
    tags:
      "tags.classes" in saved.arrays
        ? new TagLexicon(
            stringsFromSaved(saved, "tags.words"),
            unpacked(saved, "tags.classes"),
            stringsFromSaved(saved, "tags.names"),
          )
        : undefined,
    clusters:
      "clusters.leaves" in saved.arrays
        ? new WordClusters(stringsFromSaved(saved, "clusters.words"), unpacked(saved, "clusters.leaves"))
        : undefined,
    gazetteer: gazetteer && Gazetteer.fromSaved(saved, gazetteer),
  };
  const { tags, clusters } = resources;
  if (
    tags?.classes.length !== tags?.words.size ||
    clusters?.leaves.length !== (clusters && TREES * clusters.words.size)
  )
    throw new ModelFileError("the tagger's word classes are damaged");
  return new FeatureSet(templates, resources, new FeatureTable(readKeys(saved, templates)));
}

function readSettings({ settings }: Saved) {
  const names = v.array(v.string());
  try {
    const { templates, gazetteer } = v.parse(
      v.object({ templates: names, gazetteer: v.optional(names) }),
      settings,
    );
    return { templates: parseTemplates(templates), gazetteer };
  } catch (error) {
    throw new ModelFileError(`the tagger's templates are damaged: ${messageOf(error)}`);
  }
}

function readKeys(saved: Saved, templates: readonly Template[]): Int32Array {
  const bytes = savedArray(saved, "features", Uint8Array);
  const reader = new VarintReader(bytes);
  const keys = new Int32Array(KEY_LENGTH * reader.read(Math.min(bytes.length, 2 ** 23)));
  for (let key = 0; key < keys.length; key += KEY_LENGTH) {
    const terms = templates[(keys[key] = reader.read(templates.length))];
    for (let at = 1; at <= terms.length; at++) keys[key + at] = reader.read();
  }
  return keys;
}

function packed(numbers: Int32Array): Uint8Array {
  const writer = new VarintWriter();
  writer.write(numbers.length);
  for (const number of numbers) writer.write(number);
  return writer.finish();
}

function unpacked(saved: Saved, name: string): Int32Array {
  const bytes = savedArray(saved, name, Uint8Array);
  const reader = new VarintReader(bytes);
  return new Int32Array(reader.read(bytes.length)).map(() => reader.read());
}

/** Each string's length takes a byte or so, where its offset would take four. */
function stringsToArrays(name: string, strings: StringTable): Arrays {
  const { bytes, offsets } = strings.toArrays();
  const lengths = offsets.map((offset, id) => (id === 0 ? 0 : offset - offsets[id - 1]));
  return { [`${name}.bytes`]: bytes, [`${name}.lengths`]: packed(lengths) };
}

function stringsFromSaved(saved: Saved, name: string): StringTable {
  const offsets = unpacked(saved, `${name}.lengths`);
  for (let id = 1; id < offsets.length; id++) offsets[id] += offsets[id - 1];
  return StringTable.fromArrays(savedArray(saved, `${name}.bytes`, Uint8Array), offsets);
}
