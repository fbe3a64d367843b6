import { type Controls, IntList, ProgressMeter, StringTable } from "@woodchuck/core";
import type { TaggedCorpus } from "../corpus/tagged-corpus";
import { type CorpusFeatures, sharedInts } from "./corpus-features";
import { typeCorpus } from "./corpus-types";
import { FeatureSet } from "./feature-set";
import { FeatureTable } from "./feature-table";
import { Gazetteer } from "./gazetteer";
import { groupBy } from "./grouping";
import { JoinNumberer } from "./number-joins";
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
    if (!grow) set.join(sources, start, end, tokenJoins, joins.length);
  };
  for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
    addSentence(starts[sentence], starts[sentence + 1]);
    if (meter.advance(starts[sentence + 1] - starts[sentence])) await meter.pause();
  }
  if (grow) {
    const numberer = new JoinNumberer(set, sources, starts, tokenJoins);
    for (let place = 0; place < joins.length; place++) {
      numberer.add(place);
      if (meter.advance(0)) await meter.pause();
    }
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
): { keys: Int32Array<ArrayBuffer>; kept: CorpusFeatures } {
  const { counts } = features;
  let most = 0;
  for (let feature = 0; feature < counts.length; feature++) most = Math.max(most, counts[feature]);
  const shortfalls = new Int32Array(counts.length);
  for (let feature = 0; feature < counts.length; feature++) shortfalls[feature] = most - counts[feature];
  const { groupStarts, members } = groupBy(shortfalls, most + 1);
  const ranked = members.subarray(0, groupStarts[Math.max(0, most - minCount + 1)]);
  const rankOf = shortfalls.fill(NONE);
  const keptCounts = sharedInts(ranked.length);
  for (let rank = 0; rank < ranked.length; rank++) {
    rankOf[ranked[rank]] = rank;
    keptCounts[rank] = counts[ranked[rank]];
  }
  renumberJoins(features.tokenJoins, rankOf);
  return {
    keys: table.keysOf(ranked),
    kept: {
      ...features,
      ...renumberBundles(features, rankOf),
      featureCount: ranked.length,
      counts: keptCounts,
    },
  };
}

function renumberJoins(tokenJoins: Int32Array, rankOf: Int32Array): void {
  for (let at = 0; at < tokenJoins.length; at++)
    if (tokenJoins[at] !== NONE) tokenJoins[at] = rankOf[tokenJoins[at]];
}

function renumberBundles(features: CorpusFeatures, rankOf: Int32Array) {
  const bundleStarts = sharedInts(features.bundleCount + 1);
  const bundleFeatures = sharedInts(features.bundleFeatures.length);
  let length = 0;
  for (let bundle = 0; bundle < features.bundleCount; bundle++) {
    for (let at = features.bundleStarts[bundle]; at < features.bundleStarts[bundle + 1]; at++) {
      const rank = rankOf[features.bundleFeatures[at]];
      if (rank !== NONE) bundleFeatures[length++] = rank;
    }
    bundleStarts[bundle + 1] = length;
  }
  return { bundleStarts, bundleFeatures: bundleFeatures.subarray(0, length) };
}
