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

import { WordClusters } from "./word-clusters";

type Saved = Pick<SavedModel, "settings" | "arrays">;

const LEXICONS = ["tags", "casedtags"] as const;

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
  const arrays = {
    features: writer.finish(),
    ...stringsToArrays("values", resources.strings),
    ...resources.gazetteer?.toArrays(),
  };
  if (resources.clusters)
    Object.assign(arrays, stringsToArrays("clusters.words", resources.clusters.words), {
      "clusters.leaves": resources.clusters.leaves,
    });
  for (const name of LEXICONS) {
    const lexicon = resources[name];
    if (!lexicon) continue;
    const classes = { [`${name}.classes`]: lexicon.classes };
    Object.assign(
      arrays,
      classes,
      stringsToArrays(`${name}.words`, lexicon.words),
      stringsToArrays(`${name}.names`, lexicon.names),
    );
  }
  return {
    settings: { templates: templates.map(templateName), gazetteer: resources.gazetteer?.categories },
    arrays,
  };
}

export function featuresFromSaved(saved: Saved): FeatureSet {
  const { templates, gazetteer } = readSettings(saved);
  const [tags, casedtags] = LEXICONS.map((name) => {
    if (!saved.arrays[`${name}.classes`]) return undefined;
    const words = stringsFromSaved(saved, `${name}.words`);
    const classes = savedArray(saved, `${name}.classes`, Int32Array, words.size);
    return new TagLexicon(words, classes, stringsFromSaved(saved, `${name}.names`));
  });
  const resources = {
    strings: stringsFromSaved(saved, "values"),
    tags,
    casedtags,
    clusters:
      saved.arrays["clusters.leaves"] &&
      new WordClusters(
        stringsFromSaved(saved, "clusters.words"),
        savedArray(saved, "clusters.leaves", Int32Array),
      ),
    gazetteer: gazetteer && Gazetteer.fromSaved(saved, gazetteer),
  };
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

/** Each string's length takes a byte or so, where its offset would take four. */
function stringsToArrays(name: string, strings: StringTable): Arrays {
  const { bytes, offsets } = strings.toArrays();
  const lengths = new VarintWriter();
  lengths.write(strings.size);
  for (let id = 0; id < strings.size; id++) lengths.write(offsets[id + 1] - offsets[id]);
  return { [`${name}.bytes`]: bytes, [`${name}.lengths`]: lengths.finish() };
}

function stringsFromSaved(saved: Saved, name: string): StringTable {
  const lengths = savedArray(saved, `${name}.lengths`, Uint8Array);
  const reader = new VarintReader(lengths);
  const offsets = new Int32Array(reader.read(lengths.length) + 1);
  for (let id = 1; id < offsets.length; id++) offsets[id] = offsets[id - 1] + reader.read();
  return StringTable.fromArrays(savedArray(saved, `${name}.bytes`, Uint8Array), offsets);
}
