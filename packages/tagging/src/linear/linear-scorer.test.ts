import { ModelFileError, Random, resolveOptions, type TaggedSentence } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeHeldOut, encodeTagged } from "../corpus/encode";
import { extractFeatures, extractHeldOut } from "../features/extract";
import { taggerFeatureOptions } from "../features/options";
import { Lattice } from "../lattice/lattice";
import { LinearScorer } from "./linear-scorer";
import { layOutWeights } from "./weight-layout";
import { STEP } from "./weights";

const LETTERS = ["a", "b", "B", "é", "1", "😀"];

function randomSentence(random: Random, length: number): TaggedSentence {
  const draw = (make: () => string) => Array.from({ length }, make);
  const word = () => Array.from({ length: 1 + random.below(5) }, () => LETTERS[random.below(6)]).join("");
  return {
    words: draw(word),
    tags: draw(() => `t${random.below(7)}`),
    columns: [draw(() => LETTERS[random.below(3)])],
  };
}

async function randomModel(random: Random) {
  const corpus = await encodeTagged(
    Array.from({ length: 40 }, () => randomSentence(random, 1 + random.below(8))),
  );
  const options = { gazetteer: { x: ["a b", "bb", "1"] }, templates: "lower[-9] column1[9]+suffix1 length" };
  const { featureSet, features } = await extractFeatures(
    corpus,
    resolveOptions(taggerFeatureOptions, options),
  );
  const { tagSet } = corpus;
  const layout = layOutWeights(features, corpus.tags, tagSet.size);
  const weights = Float32Array.from(layout.tags, () =>
    random.below(3) === 0 ? 0 : STEP * (random.below(400) - 200),
  );
  const scorer = LinearScorer.fromParameters(featureSet, tagSet, {
    layout,
    weights,
    transitions: tagSet.mayFollow,
  });
  const context = { tagSet, words: corpus.words.strings, columnCount: 1 };
  return { corpus, featureSet, layout, weights, saved: scorer.toSaved(), context };
}

test("a saved scorer gives each word the sum of the weights of its training features", async () => {
  const property = fc.asyncProperty(fc.nat(), fc.constantFrom(1, 12, 2100), async (seed, length) => {
    const random = new Random(seed);
    const { corpus, featureSet, layout, weights, saved, context } = await randomModel(random);
    const sentence = randomSentence(random, length);
    const features = await extractHeldOut(featureSet, await encodeHeldOut([sentence], corpus));
    const { bundleStarts, bundlesPerToken, joinsPerToken } = features;
    const expected = new Float64Array(length * layout.tagCount);
    const add = (token: number, feature: number) => {
      for (let at = layout.rowStarts[feature]; at < layout.rowStarts[feature + 1]; at++)
        expected[token * layout.tagCount + layout.tags[at]] += weights[at];
    };
    features.tokenJoins.forEach((feature, at) => {
      if (feature >= 0) add(Math.floor(at / joinsPerToken), feature);
    });
    features.tokenBundles.forEach((bundle, at) => {
      for (const feature of features.bundleFeatures.subarray(bundleStarts[bundle], bundleStarts[bundle + 1]))
        add(Math.floor(at / bundlesPerToken), feature);
    });

    const lattice = new Lattice();
    const wordIds = Int32Array.from(sentence.words, (word) => context.words.idOf(word));
    LinearScorer.fromSaved(saved, context).fill(
      { words: sentence.words, columns: sentence.columns ?? [], wordIds },
      lattice,
    );
    expect(lattice.scores.subarray(1, 1 + expected.length)).toEqual(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});

test("every array that is cut short is noticed", async () => {
  const { saved, context } = await randomModel(new Random(1));
  for (const [name, array] of Object.entries(saved.arrays)) {
    const arrays = { ...saved.arrays, [name]: array.subarray(0, -1) };
    expect(() => LinearScorer.fromSaved({ ...saved, arrays }, context), name).toThrow(ModelFileError);
  }
});
