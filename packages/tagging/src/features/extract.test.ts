import { type Given, resolveOptions, type TaggedSentence } from "@woodchuck/core";
import { expect, test } from "vitest";
import { encodeTagged } from "../corpus/encode";
import { extractFeatures } from "./extract";
import { Gazetteer } from "./gazetteer";
import { taggerFeatureOptions } from "./options";

const sentence = (text: string): TaggedSentence => {
  const pairs = text.split(" ").map((token) => token.split("/"));
  return { words: pairs.map(([word]) => word), tags: pairs.map(([, tag]) => tag) };
};

/** The names of each token's features, without the bias. */
async function namesFor(sentences: TaggedSentence[], options: Given<typeof taggerFeatureOptions>) {
  const corpus = await encodeTagged(sentences);
  const settings = resolveOptions(taggerFeatureOptions, { defaultTemplates: false, ...options });
  const { featureSet, features } = await extractFeatures(corpus, settings);
  const rowOf = (cells: Int32Array, width: number, token: number) => [
    ...cells.subarray(token * width, (token + 1) * width),
  ];
  return Array.from(corpus.tags, (_, token) =>
    rowOf(features.tokenBundles, features.bundlesPerToken, token)
      .flatMap((bundle) => [
        ...features.bundleFeatures.subarray(features.bundleStarts[bundle], features.bundleStarts[bundle + 1]),
      ])
      .concat(rowOf(features.tokenJoins, features.joinsPerToken, token).filter((feature) => feature >= 0))
      .map((feature) => featureSet.nameOf(feature))
      .filter((name) => name !== "bias"),
  );
}

test("affixes count code points, and neighbours stop at the sentence", async () => {
  const templates = "suffix2 grams2 lower[1] lower[-1]+shape[0]";
  expect(await namesFor([sentence("Aé😀ž/X a/Y"), sentence("__proto__/X")], { templates })).toMatchObject([
    ['suffix2[0]="😀ž"', 'grams2[0]="é😀"', 'lower[1]="a"', 'lower[-1]=(start) + shape[0]="Xxex"'],
    ["lower[1]=(end)", 'lower[-1]="aé😀ž" + shape[0]="x"'],
    expect.arrayContaining(['suffix2[0]="__"', 'lower[-1]=(start) + shape[0]="_x_"']),
  ]);
});

test("a token's possible tags come from the other folds only", async () => {
  const sentences = ["run/N", "Run/V", "run/V", "once/A"].map(sentence);
  expect((await namesFor(sentences, { templates: "tags" })).flat()).toEqual([
    "tags[0]=V",
    "tags[0]=N|V",
    "tags[0]=N|V",
    "tags[0]=(unseen)",
  ]);
});

test("columns are features, and `minCount` drops the rare", async () => {
  const sentences = [{ ...sentence("a/X b/X c/Y"), columns: [["p", "p", "q"]] }];
  expect(await namesFor(sentences, { templates: "column1 column1+lower", minCount: 2 })).toEqual([
    ['column1[0]="p"'],
    ['column1[0]="p"'],
    [],
  ]);
});

test("a gazetteer marks every match, however the words were split", () => {
  const gazetteer = Gazetteer.fromLists({
    city: ["St. Louis", "New York", "東京", " "],
    constructor: ["York", "new york"],
  });
  const marksOf = (text: string) =>
    gazetteer
      .mark(text.split(" "))
      .map((marks) => Array.from(marks, (mark) => gazetteer.nameOf(mark.charCodeAt(0))));
  expect(marksOf("ST . Louis St Newt")).toEqual([
    ["city (first)"],
    ["city (inner)"],
    ["city (last)"],
    [],
    [],
  ]);
  expect(marksOf("東 京 york")).toEqual([
    ["city (first)"],
    ["city (last)"],
    ["constructor (whole, lower case)"],
  ]);
  expect(marksOf("New York")[1]).toEqual(["city (last)", "constructor (last)", "constructor (whole)"]);
});
