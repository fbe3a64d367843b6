import { expect, test } from "vitest";
import { extracted, featuresOf, learn, reloaded } from "../../../test/features";
import { embeddedParts } from "../../linear/embedded-parts";
import { trainNaiveBayes } from "../../naive-bayes/train";
import { importWord2vec } from "../../vectors/files/import";
import { describeFeatureSettings } from "../options";

test("each field has features of its own, and other fields are passed over in use", () => {
  const { featurizer } = learn([{ subject: "tea", body: "tea time", size: [0.5, 0, -2] }], { order: 1 });
  const document = { id: "7", size: Float32Array.of(1, 3, 0), body: "tea", subject: "time" };
  expect(featuresOf(reloaded(featurizer), document)).toEqual({
    "body: tea": 1,
    "size: vector(0)": 1,
    "size: vector(1)": 3,
  });
  expect(featurizer.blocks.map(({ field, numeric }) => [field, numeric])).toEqual([
    ["subject", false],
    ["body", false],
    ["size", true],
  ]);
});

test("a model with one named field takes it alone", () => {
  expect(featuresOf(learn([{ body: "tea" }]).featurizer, "tea")).toEqual({ "body: tea": 1 });
});

test.each([
  [{ a: "x", b: "y" }, "x", /reads the fields "a", "b"/],
  [{ a: "x", constructor: "y" }, { a: "x" }, /"constructor" is missing/],
  [[1, 2], [1], /must be 2 numbers, not 1 numbers/],
  [[1, 2], [1, NaN], /"vector\(1\)" must be a finite number, not NaN/],
  ["x", { a: "x" }, /must be a string, not object/],
  ["x", null, /must be a string, not null/],
])("after %j, %j is refused", (first, second, message) => {
  expect(() => featuresOf(learn([first]).featurizer, second)).toThrow(message);
  expect(() => learn([first, second])).toThrow(/^example 2: /);
});

test("training drops no field in silence", () => {
  expect(() => learn([{ a: "x" }, { a: "x", b: "y" }])).toThrow(/"b" is not in the first example/);
});

test("functions are saved by name, and loading asks for them", () => {
  const functions = {
    length: (text) => text.length,
    ends: (text) => ({ [text.at(-1)]: 1 }),
    two: () => [4, -1],
  };
  const { featurizer } = learn(["tea?"], { order: 0, functions });
  expect(featuresOf(reloaded(featurizer, { functions }), "why not?")).toEqual({
    "length()": 8,
    "ends(?)": 1,
    "two(0)": 4,
    "two(1)": -1,
  });
  expect(() => reloaded(featurizer)).toThrow(/the function "length"/);
  expect(reloaded(featurizer.select(new Uint8Array(featurizer.size)).featurizer).size).toBe(0);
  expect(() => learn(["a"], { functions: { late: async () => 1 } })).toThrow(/must be a finite number/);
});

test("other models travel in the file, and are only named in the provenance", async () => {
  const examples = [
    { text: "sun sun rain", label: "dry" },
    { text: "rain rain sun", label: "wet" },
  ];
  const classifier = await trainNaiveBayes(examples, { order: 1, alpha: 1, weighting: "count" });
  const vectors = await importWord2vec([new TextEncoder().encode("2 2\nsun 1 2\nOslo 3 -6\n")]);
  const options = { order: 0, featureModel: [classifier, vectors] };
  const { kind } = vectors.provenance;
  expect(extracted("Sun in Oslo", options, { parts: embeddedParts })).toEqual({
    "nb(dry)": expect.closeTo(0.6, 6),
    "nb(wet)": expect.closeTo(0.4, 6),
    [`${kind} 2(0)`]: 2,
    [`${kind} 2(1)`]: -2,
  });
  expect(describeFeatureSettings(options)).toEqual({ order: 0, featureModel: ["nb", kind] });
});
