import {
  encodeModel,
  indices,
  Random,
  resolveOptions,
  type TaggedSentence,
  type WordVectors,
} from "@woodchuck/core";
import { expect, test } from "vitest";
import { dataPath, hasData } from "#testing";
import { encodeTagged } from "../corpus/encode";
import { evaluateTagger } from "../evaluation/evaluate";
import { extractFeatures } from "../features/extract";
import { taggerFeatureOptions } from "../features/options";
import type { LinearScorer } from "../linear/linear-scorer";
import { layOutWeights } from "../linear/weight-layout";
import { decodeTagger } from "../loaders";
import { readTagged } from "../node";
import { AveragedWeights, PARTS } from "./averaged-weights";
import { CorpusScorer } from "./corpus-scorer";
import { trainPerceptronTagger } from "./train";

const random = new Random(1);
const names = Array.from({ length: 400 }, () =>
  Array.from({ length: 7 }, () => "abcdefghijklmnop"[random.below(16)]).join(""),
);
/** Nothing in a name's spelling or context gives its type. */
const named = names.map((name, id): TaggedSentence => ({
  words: ["see", name, "now"],
  tags: ["O", id % 2 ? "B-PER" : "B-LOC", "O"],
}));
const [training, unseen] = [named.slice(0, 300), named.slice(300)];
const reloaded = (model: Parameters<typeof encodeModel>[0]) => decodeTagger(encodeModel(model));

test("the average is that of the weights after each step", () => {
  const weights = new AveragedWeights(new Int32Array(1));
  [3, 0, -1, 4].forEach((change, step) => {
    weights.add(0, change, step);
  });
  expect(weights.average(4)[0] / PARTS).toBe((3 + 3 + 2 + 6) / 4);
});

test.each([3, 20, 47])("the kernel sums the weights of a token's features, for %i tags", async (tagCount) => {
  const corpus = await encodeTagged(
    named.map(({ words }, id) => ({ words, tags: words.map((_, at) => `t${(id + at) % tagCount}`) })),
  );
  const { features } = await extractFeatures(corpus, resolveOptions(taggerFeatureOptions, { minCount: 2 }));
  const layout = layOutWeights(features, corpus.tags, tagCount);
  const scorer = new CorpusScorer(features, layout);
  scorer.weights.set(layout.tags.map(() => random.below(99) - 49));
  const { bundleStarts, bundleFeatures, bundlesPerToken, joinsPerToken } = features;
  for (const token of indices(30)) {
    const expected = new Int32Array(tagCount);
    const all = [...features.tokenBundles.subarray(token * bundlesPerToken, (token + 1) * bundlesPerToken)]
      .flatMap((bundle) => [...bundleFeatures.subarray(bundleStarts[bundle], bundleStarts[bundle + 1])])
      .concat(...features.tokenJoins.subarray(token * joinsPerToken, (token + 1) * joinsPerToken));
    for (const feature of all.filter((id) => id >= 0))
      for (let at = layout.rowStarts[feature]; at < layout.rowStarts[feature + 1]; at++)
        expected[layout.tags[at]] += scorer.weights[at];
    expect(scorer.score(token)).toEqual(expected);
  }
});

test("it learns tags that only the transitions can give, from one sentence", async () => {
  const sentence = { words: ["x", "x", "x", "x", "x", "x"], tags: ["A", "B", "C", "A", "B", "C"] };
  const model = await trainPerceptronTagger([sentence], {
    defaultTemplates: false,
    templates: "lower",
    epochs: 40,
  });
  expect(model.bestTags(sentence)).toEqual(sentence.tags);
});

test("a seed fixes the model", async () => {
  const weightsFor = async (seed: number) =>
    (await trainPerceptronTagger(training, { seed })).toSaved().arrays.weights;
  expect(await weightsFor(1)).toEqual(await weightsFor(1));
  expect(await weightsFor(2)).not.toEqual(await weightsFor(1));
});

test("held-out data stops it early, and it is unsure where it guesses", async () => {
  const model = await trainPerceptronTagger(training, { dev: unseen, epochs: 50 });
  expect(model.provenance.training.epochsRun).toBeLessThan(20);
  const confidences = unseen.map((sentence) => model.tag(sentence).confidences[1]);
  expect(confidences.reduce((sum, confidence) => sum + confidence) / unseen.length).toBeLessThan(0.75);
});

test("a gazetteer tags names that training never saw, from the file alone", async () => {
  const gazetteer = { people: names.filter((_, id) => id % 2) };
  const model = reloaded(await trainPerceptronTagger(training, { gazetteer }));
  expect((await evaluateTagger(model, unseen)).f1).toBeGreaterThan(0.97);
  expect(model.provenance.options.gazetteer).toEqual(["people"]);
  const strongest = (model.scorer as LinearScorer).strongestFeatures(2, 1);
  expect(strongest[0].feature).toBe("gazetteer[0]=people (whole, lower case)");
});

test("so do word vectors, even if they spell the names with capitals", async () => {
  const matrix = Float32Array.from(
    { length: 4 * names.length },
    (_, at) => random.float() + (at % 4 === (at >> 2) % 2 ? 3 : 0),
  );
  const wordAt = (id: number) => names[id][0].toUpperCase() + names[id].slice(1);
  const vectors = {
    family: "vectors",
    provenance: { kind: "lsa" },
    size: names.length,
    dim: 4,
    matrix,
    wordAt,
  } as WordVectors;
  const model = reloaded(await trainPerceptronTagger(training, { vectors }));
  expect((await evaluateTagger(model, unseen)).f1).toBeGreaterThan(0.97);
  expect(model.provenance.options.vectors).toBe("lsa");
});

test("500 tags work", async () => {
  const sentences = Array.from(indices(500), (id) => ({
    words: [`w${id}`, `w${(id + 1) % 500}`],
    tags: [`t${id}`, `t${(id + 1) % 500}`],
  }));
  const model = await trainPerceptronTagger(sentences, { epochs: 2 });
  expect((await evaluateTagger(model, sentences.slice(0, 20))).accuracy).toBeGreaterThan(0.9);
});

test.runIf(hasData("ud-lithuanian"))(
  "on Lithuanian it is accurate, and as confident as it is accurate",
  async () => {
    const model = await trainPerceptronTagger(readTagged(dataPath("ud-lithuanian/train.conllu.gz")));
    let [words, right, confidence] = [0, 0, 0];
    for await (const sentence of readTagged(dataPath("ud-lithuanian/dev.conllu.gz"))) {
      const { tags, confidences } = model.tag(sentence);
      tags.forEach((tag, at) => {
        words++;
        right += Number(tag === sentence.tags[at]);
        confidence += confidences[at];
      });
    }
    expect(right / words).toBeGreaterThan(0.92);
    expect(Math.abs(confidence - right) / words).toBeLessThan(0.02);
  },
);
