import { type Controls, IntList, ProgressMeter, StringTable } from "@woodchuck/core";
import type { TaggedCorpus } from "../corpus/tagged-corpus";
import { type CorpusFeatures, sharedInts } from "./corpus-features";
import { typeCorpus } from "./corpus-types";
import { FeatureSet } from "./feature-set";
import { FeatureTable, KEY_LENGTH } from "./feature-table";
import { Gazetteer } from "./gazetteer";
import { groupBy } from "./grouping";
import { type FeatureSettings, templatesFor } from "./options";
import { jackknifeLexicon } from "./tag-lexicon";
import { NONE, OUTSIDE, type TypedTokens } from "./type-table";

import { WordClusters } from "./word-clusters";

export interface Extraction {
  readonly featureSet: FeatureSet;
  readonly features: CorpusFeatures;
}

/** Finds the features of a training corpus, once. */
export async function extractFeatures(
  corpus: TaggedCorpus,
  settings: FeatureSettings,
  controls: Controls = {},
): Promise<Extraction> {
  const templates = templatesFor(settings, corpus.columns.length, corpus.tagSet.schemes !== undefined);
  const clusters = settings.vectors && (await WordClusters.fromVectors(settings.vectors, controls));
  const meter = new ProgressMeter(controls, "features", "tokens", corpus.tags.length);
  const tags = templates.flat().some(({ kind }) => kind === "tags") ? jackknifeLexicon(corpus) : undefined;
  const resources = {
    strings: new StringTable(),
    tags: tags?.lexicon,
    clusters,
    gazetteer: settings.gazetteer && Gazetteer.fromLists(settings.gazetteer),
  };
  resources.strings.add("");
  const all = new FeatureSet(templates, resources, new FeatureTable());
  const features = await collect(
    all,
    typeCorpus(corpus, all, true, tags?.tokenClasses),
    corpus.starts,
    true,
    meter,
  );
  const { keys, kept } = rankFeatures(all.table, features, settings.minCount);
  return { featureSet: new FeatureSet(templates, resources, new FeatureTable(keys)), features: kept };
}

/** The features of held-out data, as far as the training data had them. Their counts are in no order. */
export function extractHeldOut(
  featureSet: FeatureSet,
  corpus: TaggedCorpus,
  controls: Controls = {},
): Promise<CorpusFeatures> {
  const meter = new ProgressMeter(controls, "held-out features", "tokens", corpus.tags.length);
  return collect(featureSet, typeCorpus(corpus, featureSet, false), corpus.starts, false, meter);
}

async function collect(
  set: FeatureSet,
  sources: readonly TypedTokens[],
  starts: Int32Array,
  grow: boolean,
  meter: ProgressMeter,
): Promise<CorpusFeatures> {
  const { slots, joins } = set.plan;
  const tokenCount = starts[starts.length - 1];
  const tokenBundles = sharedInts(tokenCount * slots.length);
  const tokenJoins = sharedInts(tokenCount * joins.length);
  const bundleOfType = slots.map(({ source }) => new Int32Array(sources[source].table.size).fill(NONE));
  const bundleStarts = new IntList();
  const bundleFeatures = new IntList();
  bundleStarts.push(0);
  const addSentence = (start: number, end: number) => {
    for (let place = 0; place < slots.length; place++) {
      const slot = slots[place];
      const { table, types } = sources[slot.source];
      const bundleOf = bundleOfType[place];
      for (let token = start, at = start + slot.offset; token < end; token++, at++) {
        const type = at < start || at >= end ? OUTSIDE : types[at];
        if (bundleOf[type] === NONE) {
          bundleOf[type] = bundleStarts.length - 1;
          set.bundle(slot, table, type, grow, bundleFeatures);
          bundleStarts.push(bundleFeatures.length);
        }
        tokenBundles[token * slots.length + place] = bundleOf[type];
      }
    }
    set.join(sources, start, end, grow, tokenJoins);
  };
  for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
    addSentence(starts[sentence], starts[sentence + 1]);
    if (meter.advance(starts[sentence + 1] - starts[sentence])) await meter.pause();
  }
  meter.report();
  const features = {
    featureCount: set.size,
    bundleCount: bundleStarts.length - 1,
    bundleStarts: bundleStarts.view(),
    bundleFeatures: bundleFeatures.view(),
    bundlesPerToken: slots.length,
    tokenBundles,
    joinsPerToken: joins.length,
    tokenJoins,
  };
  return { ...features, counts: countFeatures(features) };
}

function countFeatures(features: Omit<CorpusFeatures, "counts">): Int32Array {
  const { bundleCount, bundleStarts, bundleFeatures, tokenBundles, tokenJoins } = features;
  const counts = new Int32Array(features.featureCount);
  const uses = new Int32Array(bundleCount);
  for (let at = 0; at < tokenBundles.length; at++) uses[tokenBundles[at]]++;
  for (let bundle = 0; bundle < bundleCount; bundle++)
    for (let at = bundleStarts[bundle]; at < bundleStarts[bundle + 1]; at++)
      counts[bundleFeatures[at]] += uses[bundle];
  for (let at = 0; at < tokenJoins.length; at++) if (tokenJoins[at] !== NONE) counts[tokenJoins[at]]++;
  return counts;
}

/** Drops the rare features, and numbers the others by falling count so that the busy weights lie together. */
function rankFeatures(
  table: FeatureTable,
  features: CorpusFeatures,
  minCount: number,
): { keys: Int32Array; kept: CorpusFeatures } {
  const { counts, bundleCount, tokenJoins } = features;
  const most = counts.reduce((highest, count) => Math.max(highest, count), 0);
  const { groupStarts, members: ranked } = groupBy(
    counts.map((count) => most - count),
    most + 1,
  );
  const featureCount = groupStarts[Math.max(0, most - minCount + 1)];
  const rankOf = new Int32Array(counts.length).fill(NONE);
  const keys = new Int32Array(KEY_LENGTH * featureCount);
  const keptCounts = sharedInts(featureCount);
  for (let rank = 0; rank < featureCount; rank++) {
    const feature = ranked[rank];
    rankOf[feature] = rank;
    keptCounts[rank] = counts[feature];
    for (let at = 0; at < KEY_LENGTH; at++)
      keys[KEY_LENGTH * rank + at] = table.keys.items[KEY_LENGTH * feature + at];
  }
  for (let at = 0; at < tokenJoins.length; at++)
    if (tokenJoins[at] !== NONE) tokenJoins[at] = rankOf[tokenJoins[at]];
  const bundleStarts = sharedInts(bundleCount + 1);
  const bundleFeatures = sharedInts(features.bundleFeatures.length);
  let length = 0;
  for (let bundle = 0; bundle < bundleCount; bundle++) {
    for (let at = features.bundleStarts[bundle]; at < features.bundleStarts[bundle + 1]; at++) {
      const rank = rankOf[features.bundleFeatures[at]];
      if (rank !== NONE) bundleFeatures[length++] = rank;
    }
    bundleStarts[bundle + 1] = length;
  }
  return {
    keys,
    kept: {
      ...features,
      featureCount,
      counts: keptCounts,
      bundleStarts,
      bundleFeatures: bundleFeatures.subarray(0, length),
    },
  };
}
