import { IntList, LimitError } from "@woodchuck/core";
import { type CorpusFeatures, sharedInts } from "../features/corpus-features";
import { groupBy } from "../features/grouping";

const MAX_WEIGHTS = 2 ** 28;

/**
 * Which pairs of a feature and a tag have a weight. Feature `f` owns the weights from `rowStarts[f]` up to
 * `rowStarts[f + 1]`, for those `tags`, which ascend. A row of `tagCount` weights is thus a plain dense row.
 */
export interface WeightLayout {
  readonly tagCount: number;
  readonly rowStarts: Int32Array;
  readonly tags: Int32Array;
}

/**
 * A feature that occurs at least `denseFrom` times gets a weight for every tag. The many rarer ones get a
 * weight for the tags that they were seen with, which keeps a large tag set within memory. Features are
 * numbered by falling count, so the dense rows come first.
 */
export function layOutWeights(
  features: CorpusFeatures,
  goldTags: Int32Array,
  tagCount: number,
  denseFrom = tagCount,
): WeightLayout {
  const { featureCount, counts } = features;
  const firstRare = counts.findIndex((count) => count < denseFrom);
  const denseCount = firstRare < 0 ? featureCount : firstRare;
  const { tagStarts, seen } = featuresByTag(features, goldTags, tagCount, denseCount);
  if (denseCount * tagCount + seen.length > MAX_WEIGHTS)
    throw new LimitError(`the model needs over ${MAX_WEIGHTS} weights; raise \`minCount\``);
  const rowStarts = sharedInts(featureCount + 1).fill(tagCount, 1, denseCount + 1);
  for (let at = 0; at < seen.length; at++) rowStarts[seen[at] + 1]++;
  for (let feature = 0; feature < featureCount; feature++) rowStarts[feature + 1] += rowStarts[feature];
  const tags = sharedInts(rowStarts[featureCount]);
  for (let at = 0; at < denseCount * tagCount; at++) tags[at] = at % tagCount;
  const next = rowStarts.slice();
  for (let tag = 0; tag < tagCount; tag++)
    for (let at = tagStarts[tag]; at < tagStarts[tag + 1]; at++) tags[next[seen[at]]++] = tag;
  return { tagCount, rowStarts, tags };
}

/** For each tag, the features from `first` on that were seen with it. */
function featuresByTag(features: CorpusFeatures, goldTags: Int32Array, tagCount: number, first: number) {
  const { bundleStarts, bundleFeatures, bundlesPerToken, tokenBundles, joinsPerToken, tokenJoins } = features;
  const { groupStarts, members: tokens } = groupBy(goldTags, tagCount);
  const lastTagOfBundle = new Int32Array(features.bundleCount).fill(-1);
  const lastTagOfFeature = new Int32Array(features.featureCount).fill(-1);
  const tagStarts = new Int32Array(tagCount + 1);
  const seen = new IntList();
  const see = (feature: number, tag: number) => {
    if (feature < first || lastTagOfFeature[feature] === tag) return;
    lastTagOfFeature[feature] = tag;
    seen.push(feature);
  };
  for (let tag = 0; tag < tagCount; tag++) {
    for (let index = groupStarts[tag]; index < groupStarts[tag + 1]; index++) {
      const token = tokens[index];
      for (let place = 0; place < joinsPerToken; place++) see(tokenJoins[token * joinsPerToken + place], tag);
      for (let place = 0; place < bundlesPerToken; place++) {
        const bundle = tokenBundles[token * bundlesPerToken + place];
        if (lastTagOfBundle[bundle] === tag) continue;
        lastTagOfBundle[bundle] = tag;
        for (let at = bundleStarts[bundle]; at < bundleStarts[bundle + 1]; at++) see(bundleFeatures[at], tag);
      }
    }
    tagStarts[tag + 1] = seen.length;
  }
  return { tagStarts, seen: seen.view() };
}
