import { encodeModel } from "@woodchuck/core";
import { readConllu } from "@woodchuck/core/node";
import fc from "fast-check";
import { expect, test } from "vitest";
import { dataPath, hasData } from "#testing";
import { applyRule, ruleBetween } from "./edit-rule";
import { englishLemmatizer } from "./english-lemmatizer";
import { decodeLemmatizer } from "./learned-lemmatizer";
import { evaluateLemmatizer } from "./lemmatizer";
import { trainLemmatizer } from "./train";

const rows = (table) => table.split(",").map((row) => row.trim().split(" "));

test.each(
  rows(`rated rate VERB, hoping hope VERB, uses use VERB, hopping hop VERB, geese goose NOUN, were be AUX,
    rewrote rewrite VERB, glazed glaze VERB, blogging blog VERB, happier happy ADJ, ponies pony NOUN,
    glass glass NOUN, Texas Texas PROPN, constructor constructor NOUN, __proto__ __proto__ NOUN`),
)("the English lemma of %s is %s, with its tag or without", (word, lemma, tag) => {
  expect([englishLemmatizer.lemmatize(word, tag), englishLemmatizer.lemmatize(word)]).toEqual([lemma, lemma]);
});

test("the rule between a form and a lemma gives that lemma", () => {
  const word = fc.string({ unit: fc.constantFrom(..."aAbßİΣ🚲"), minLength: 1 });
  fc.assert(
    fc.property(word, word, (form, lemma) => applyRule(ruleBetween(form, lemma), form) === lemma),
    { seed: 1 },
  );
});

test("a learned lemmatizer recalls by tag and generalises, across save and load", async () => {
  const words = rows(`gemacht machen VERB, gesagt sagen VERB, Essen Essen NOUN, Essen essen VERB,
    __proto__ toString constructor`).map(([form, lemma, upos]) => ({ form, lemma, upos }));
  const model = decodeLemmatizer(encodeModel(await trainLemmatizer([{ words }])));
  expect(words.map(({ form, upos }) => model.lemmatize(form, upos))).toEqual(words.map(({ lemma }) => lemma));
  expect(model.lemmatize("geho\u0308rt", "VERB")).toBe("hören");
});

test("a treebank without lemmas is refused", async () => {
  await expect(trainLemmatizer([{ words: [{ form: "a" }] }])).rejects.toThrow("no lemmas");
});

test.skipIf(!hasData()).each([
  ["ud-ewt", 0.98],
  ["ud-lithuanian", 0.9],
])("lemmas learned from %s reach %f", async (name, target) => {
  const split = (part) => readConllu(dataPath(`${name}/${part}.conllu.gz`));
  const { accuracy } = await evaluateLemmatizer(await trainLemmatizer(split("train")), split("test"));
  expect(accuracy).toBeGreaterThanOrEqual(target);
});
