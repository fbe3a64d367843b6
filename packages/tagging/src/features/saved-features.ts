import {
  type Arrays,
  messageOf,
  ModelFileError,
  packNumbers,
  savedArray,
  type SavedModel,
  StringTable,
  unpackNumbers,
} from "@woodchuck/core";
import * as v from "valibot";
import { FeatureSet } from "./feature-set";
import { FeatureTable, KEY_LENGTH, MAX_FEATURES } from "./feature-table";
import { Gazetteer } from "./gazetteer";
import { TagLexicon } from "./tag-lexicon";
import { parseTemplates, type Template, templateName } from "./templates";
import { NONE } from "./type-table";
import { TREES, WordClusters } from "./word-clusters";

type Saved = Pick<SavedModel, "settings" | "arrays">;

/** The set with only these features, numbered in their order, and only the strings that they use. */
export function selectFeatures(
  { templates, resources, table }: FeatureSet,
  features: Int32Array,
): FeatureSet {
  const keys = table.keysOf(features);
  const used = [0];
  const newId = new Int32Array(resources.strings.size).fill(NONE, 1);
  for (let key = 0; key < keys.length; key += KEY_LENGTH) {
    const terms = templates[keys[key]];
    for (let at = 0; at < terms.length; at++) {
      if (!terms[at].isText) continue;
      const value = keys[key + 1 + at];
      if (newId[value] === NONE) newId[value] = used.push(value) - 1;
      keys[key + 1 + at] = newId[value];
    }
  }
  return new FeatureSet(
    templates,
    { ...resources, strings: resources.strings.select(used) },
    new FeatureTable(keys),
  );
}

export function featuresToSaved({ templates, resources, table }: FeatureSet): Saved {
  const { strings, tags, clusters, gazetteer } = resources;
  const arrays = {
    ...keysToArrays(table.keys.view(), templates),
    ...stringsToArrays("values", strings),
    ...(tags && {
      ...stringsToArrays("tags.words", tags.words),
      ...stringsToArrays("tags.names", tags.names),
      "tags.classes": packNumbers(tags.classes),
    }),
    ...(clusters && {
      ...stringsToArrays("clusters.words", clusters.words),
      "clusters.leaves": packNumbers(clusters.leaves),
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
            unpackNumbers(saved.arrays, "tags.classes"),
            stringsFromSaved(saved, "tags.names"),
          )
        : undefined,
    clusters:
      "clusters.leaves" in saved.arrays
        ? new WordClusters(
            stringsFromSaved(saved, "clusters.words"),
            unpackNumbers(saved.arrays, "clusters.leaves"),
          )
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

/** Each feature's template, and end to end, as many values as that has terms. */
function keysToArrays(keys: Int32Array, templates: readonly Template[]): Arrays {
  const templateOf = new Uint8Array(keys.length / KEY_LENGTH);
  const values = new Int32Array(keys.length);
  let count = 0;
  for (let feature = 0, key = 0; key < keys.length; feature++, key += KEY_LENGTH) {
    const { length } = templates[(templateOf[feature] = keys[key])];
    for (let at = 1; at <= length; at++) values[count++] = keys[key + at];
  }
  return { "features.templates": templateOf, "features.values": packNumbers(values.subarray(0, count)) };
}

function readKeys(saved: Saved, templates: readonly Template[]): Int32Array<ArrayBuffer> {
  const damaged = () => new ModelFileError("the tagger's features are damaged");
  const templateOf = savedArray(saved, "features.templates", Uint8Array);
  const values = unpackNumbers(saved.arrays, "features.values");
  if (templateOf.length > MAX_FEATURES) throw damaged();
  const keys = new Int32Array(KEY_LENGTH * templateOf.length);
  let count = 0;
  for (let feature = 0, key = 0; key < keys.length; feature++, key += KEY_LENGTH) {
    if (templateOf[feature] >= templates.length) throw damaged();
    const { length } = templates[(keys[key] = templateOf[feature])];
    for (let at = 1; at <= length; at++) keys[key + at] = values[count++];
  }
  if (count !== values.length) throw damaged();
  return keys;
}

/** Each string's length takes a byte or so, where its offset would take four. */
function stringsToArrays(name: string, strings: StringTable): Arrays {
  const { bytes, offsets } = strings.toArrays();
  const lengths = offsets.map((offset, id) => (id === 0 ? 0 : offset - offsets[id - 1]));
  return { [`${name}.bytes`]: bytes, [`${name}.lengths`]: packNumbers(lengths) };
}

function stringsFromSaved(saved: Saved, name: string): StringTable {
  const offsets = unpackNumbers(saved.arrays, `${name}.lengths`);
  for (let id = 1; id < offsets.length; id++) offsets[id] += offsets[id - 1];
  return StringTable.fromArrays(savedArray(saved, `${name}.bytes`, Uint8Array), offsets);
}
