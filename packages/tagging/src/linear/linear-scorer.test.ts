import {
  indices,
  IntList,
  ModelFileError,
  Random,
  resolveOptions,
  type TaggedSentence,
} from "@woodchuck/core";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { encodeHeldOut, encodeTagged } from "../corpus/encode";
import { extractFeatures, extractHeldOut } from "../features/extract";
import { taggerFeatureOptions } from "../features/options";
import { Lattice } from "../lattice/lattice";
import { LinearScorer } from "./linear-scorer";
import { END, PlainRows } from "./row-table";
import { SimdRows } from "./simd-rows";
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

afterEach(() => {
  vi.unstubAllGlobals();
});

test.each(["SIMD", "plain"])(
  "a saved scorer sums the weights of each word's training features: %s",
  async (way) => {
    if (way === "plain") vi.stubGlobal("WebAssembly", undefined);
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
        for (const feature of features.bundleFeatures.subarray(
          bundleStarts[bundle],
          bundleStarts[bundle + 1],
        ))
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
    await fc.assert(property, { seed: 1, numRuns: 6 });
  },
);

test("every array that is cut short is noticed", async () => {
  const { saved, context } = await randomModel(new Random(1));
  for (const [name, array] of Object.entries(saved.arrays)) {
    const arrays = { ...saved.arrays, [name]: array.subarray(0, -1) };
    expect(() => LinearScorer.fromSaved({ ...saved, arrays }, context), name).toThrow(ModelFileError);
  }
});

test.each([1, 17, 45])(
  "SIMD and plain rows agree for %i tags, as they grow and where they overflow",
  (tagCount) => {
    const random = new Random(tagCount);
    const [features, dense, pitch] = [6, 2, 4 * Math.ceil(tagCount / 4)];
    const weights = {
      tagCount,
      rowStarts: indices(features + 1).map((feature) => feature * tagCount),
      entries: indices(features * tagCount).map(
        (at) => ((random.below(40_000) - 20_000) << 16) | (at % tagCount),
      ),
    };
    const draw = (bound: number) => [
      ...Array.from({ length: random.below(6) }, () => random.below(bound + 1) - 1),
      END,
    ];
    const batches = [
      { terms: [0, END, 1, END], count: 2, denseCount: 0, firstRow: 0 },
      { terms: [...draw(features), ...draw(features)], count: 2, denseCount: dense, firstRow: dense },
      {
        terms: Array.from({ length: 20 }, () => draw(features + 2)).flat(),
        count: 20,
        denseCount: dense,
        firstRow: Math.ceil(2 ** 22 / pitch),
      },
    ];
    const [simd, plain] = [new SimdRows(weights, pitch), new PlainRows(weights, pitch)].map((table) =>
      batches.map(({ terms, count, denseCount, firstRow }) => {
        const list = new IntList();
        list.resize(terms.length).set(terms);
        table.sum(list, count, denseCount, firstRow);
        return table.scores.slice(firstRow * pitch, (firstRow + count) * pitch);
      }),
    );
    expect(simd).toEqual(plain);
  },
);
