import { encodeModel } from "@woodchuck/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { convertTags, decodeTagger, spansOf, trainCrf, trainHmm, trainPerceptronTagger } from "../index";

const sentence = (line: string) => {
  const pairs = line.split(" ").map((pair) => pair.split("/"));
  return { words: pairs.map(([word]) => word), tags: pairs.map(([, tag = "O"]) => tag) };
};
const NAMES = [
  "Ana/B-PER Ruiz/I-PER flew to Lima/B-LOC .",
  "Bo/B-PER flew to New/B-LOC York/I-LOC .",
  "to Lima/B-LOC Peru/B-LOC flew Ana/B-PER Maria/I-PER Ruiz/I-PER",
].map(sentence);
const inScheme = (scheme) => NAMES.map(({ words, tags }) => ({ words, tags: convertTags(tags, scheme) }));
const someWords = fc.array(fc.constantFrom(...NAMES.flatMap(({ words }) => words), "Zed"), { maxLength: 8 });

describe.each([trainHmm, trainPerceptronTagger, trainCrf].map((train) => [train.name, train]))(
  "%s",
  (_, train) => {
    test("raw text gets tags and entities with offsets, also after saving", async () => {
      const model = await train([...NAMES, ...NAMES]);
      const text = "Bo flew to Lima.  Ana  Ruiz flew to New York.";
      const tagging = decodeTagger(encodeModel(model)).tag(text);
      expect(tagging).toEqual(model.tag(text));
      expect(tagging.sentenceStarts).toEqual([0, 5]);
      expect(tagging.entities.map(({ text }) => text)).toEqual(["Bo", "Lima", "Ana  Ruiz", "New York"]);
      expect(tagging.entities[2]).toMatchObject({
        type: "PER",
        start: 18,
        end: 27,
        firstWord: 5,
        endWord: 7,
      });
      expect(model.tag(" ").words).toEqual([]);
      expect(model.tag({ words: [] }).tags).toEqual([]);
    });

    test.each([
      ["io", "bioes"],
      ["iob1", "bioes"],
      ["iob2", "bioes"],
      ["bilou", "iob2"],
      ["iob2", "io"],
    ])("%s data learned as %s gets well-formed answers", async (data, scheme) => {
      const model = await train(inScheme(data), { scheme });
      fc.assert(
        fc.property(someWords, (words) => {
          const { tags, entities, confidences } = model.tag({ words });
          expect(tags).toEqual(convertTags(tags, data));
          expect(entities.map(({ type, firstWord: start, endWord: end }) => ({ type, start, end }))).toEqual(
            spansOf(tags),
          );
          for (const { firstWord, confidence } of entities)
            expect(confidence).toBeLessThanOrEqual(confidences[firstWord] + 1e-6);
        }),
        { numRuns: 30 },
      );
    });

    test("__proto__ is an ordinary word and tag", async () => {
      const data = sentence("__proto__/__proto__ constructor/toString");
      const model = decodeTagger(encodeModel(await train([data, data])));
      expect(model.tag("__proto__ constructor").tags).toEqual(data.tags);
      expect([model.knows("constructor"), model.knows("valueOf")]).toEqual([true, false]);
    });

    test("addresses and long numbers stay out of the file", async () => {
      const data = [sentence("mail/V ana.ruiz@corp.org/X or/C 555-867-5309/NUM")];
      const stored = async (options) =>
        Buffer.from(encodeModel(await train(data, options))).toString("latin1");
      expect(await stored({})).not.toMatch(/ruiz|corp\.org|5309/);
      expect(await stored({ redact: false })).toMatch(/ruiz/);
      const { words } = sentence("mail bo@b.de or 212-555-0100");
      expect((await train(data)).tag({ words })).toMatchObject({ words, tags: data[0].tags });
    });

    test("so does a number in several words, which is still learned", async () => {
      const call = "call (/B-TEL 415/I-TEL )/I-TEL 867/I-TEL -/I-TEL 5309/I-TEL in 1998";
      const model = await train([call, call, "card 4929 7146 3358 2671"].map(sentence));
      const stored = Buffer.from(encodeModel(model)).toString("latin1");
      expect(stored).not.toMatch(/5309|4929|7146|2671/);
      expect(stored).toMatch(/1998/);
      const { entities } = model.tag({ words: "call ( 212 ) 555 - 0142 in 1998".split(" ") });
      expect(entities).toMatchObject([{ type: "TEL", text: "( 212 ) 555 - 0142" }]);
    });
  },
);

test("a span's confidence leaves out the longer spans that start the same way", async () => {
  const data = ["a/B-X b/I-X", "a/B-X b", "a/B-X b"].map(sentence);
  const { entities, confidences } = (
    await trainCrf(data, { scheme: "iob2", l2: 0.001, defaultTemplates: false, templates: "lower[0]" })
  ).tag({ words: ["a", "b"] });
  expect(confidences[0]).toBeGreaterThan(0.95);
  expect(entities[0].confidence).toBeCloseTo(2 / 3, 1);
});

test("a model that reads further columns refuses text without them", async () => {
  const model = await trainPerceptronTagger(NAMES.map((one) => ({ ...one, columns: [one.tags] })));
  expect(() => model.tag("Bo flew")).toThrow("raw text lacks");
  expect(() => model.tag({ words: ["Bo"] })).toThrow("has 0 feature columns, and the model reads 1");
});

test("faulty sentences are named", async () => {
  await expect(trainHmm([NAMES[0], { words: ["a"], tags: [] }])).rejects.toThrow("sentence 2 needs tags");
  await expect(trainHmm([])).rejects.toThrow("has no tagged words");
  await expect(trainHmm("train.conll")).rejects.toThrow("must be sentences");
});

test.each([
  ["Ana/PER ran off", /not read as spans.*"PER"/],
  ["Ana/B_PER ran off", /not read as spans.*"B_PER"/],
  ["Ana/B-PER met Bo/B-per", /look alike.*"PER", "per"/],
  ["Ana/N ran/V off/O", /^$/],
])("training remarks on the tags of %s", async (line, expected) => {
  let notes = "";
  await trainHmm([sentence(line)], { onProgress: ({ message = "" }) => (notes += message) });
  expect(notes).toMatch(expected);
});

test("a faulty tag in held-out data is said to be there", async () => {
  await expect(trainCrf(NAMES, { dev: [sentence("Ana/1")] })).rejects.toThrow(/held-out data has tags.*"1"/);
});
